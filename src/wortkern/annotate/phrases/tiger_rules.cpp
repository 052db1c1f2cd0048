#include "wortkern/annotate/phrases/tiger_rules.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "wortkern/corpus/tree.hpp"

namespace wortkern {
namespace {

/// How far up a phrase is sought for a punctuation mark; this keeps the time linear.
constexpr int kMostSteps = 32;

}  // namespace

TigerRules::Kind TigerRules::kind_of(std::string_view stts) {
  if (stts.starts_with('$')) return Kind::kPunctuation;
  if (stts.starts_with('V')) return stts.ends_with("FIN") || stts.ends_with("IMP") ? Kind::kFinite : Kind::kNonFinite;
  if (stts.starts_with("ADJ") || stts == "PIAT" || stts == "PIDAT") return Kind::kAdjective;
  if (stts == "CARD") return Kind::kNumber;
  if (stts.starts_with("AP") || stts == "PROAV" || stts == "PAV") return Kind::kAdposition;
  if (stts == "ADV" || stts == "PWAV" || stts.starts_with("PTK") || stts.starts_with("KOU")) return Kind::kAdverb;
  return stts == "TRUNC" || stts == "KON" ? Kind::kUndecided : Kind::kNoun;
}

TigerRules::Role TigerRules::role_of(std::string_view relation) {
  constexpr std::array<std::string_view, 9> kNames{"", "NK", "CJ", "CD", "PNC", "NMC", "PM", "SB", "UC"};
  const auto found = std::ranges::find(kNames, relation);
  return found == kNames.end() ? Role::kOther : static_cast<Role>(found - kNames.begin());
}

TigerRules::TigerRules(Annotation& annotation) {
  std::vector<bool> is_relation(annotation.tags.size());
  for (const Token& token : annotation.tokens) is_relation[token.relation] = true;
  for (Symbol tag = 0; tag < is_relation.size(); ++tag) {
    std::string name(annotation.tags[tag]);
    kinds_.push_back(kind_of(name));
    for (char& letter : name) letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    roles_.push_back(role_of(name));
    edges_.push_back(is_relation[tag] && name != "ROOT" && name != "PUNCT" ? annotation.intern_tag(name) : 0);
  }
  constexpr std::array<std::string_view, kLabels> kNames{"S",   "VP",  "NP",    "PP",   "AP", "AVP", "CS", "CVP",
                                                         "CNP", "CPP", "CAP",   "CAVP", "CO", "VZ",  "AA", "PN",
                                                         "NM",  "CH",  "VROOT", "HD",   "NK", "AC",  "CJ"};
  for (const std::string_view name : kNames) labels_.push_back(annotation.intern_tag(name));
}

TigerRules::Label TigerRules::category_of(std::int32_t head) const {
  const auto has = [&](Role wanted) {
    return std::ranges::any_of(dependents_, [&](std::int32_t token) { return role(token) == wanted; });
  };
  if (kind(head) == Kind::kFinite || has(Role::kSubject)) return kS;
  switch (kind(head)) {
    case Kind::kNonFinite:
      return kVp;
    case Kind::kAdposition:
      return kPp;
    case Kind::kAdverb:
      return kAvp;
    case Kind::kAdjective:
    case Kind::kNumber:
      return has(Role::kKernel) ? kNp : kAp;
    default:
      return kNp;
  }
}

/// Puts a new node above the head's highest.
void TigerRules::open(std::int32_t head, Label category, Tag edge) {
  Phrase& below = nodes_[words_[head].top];
  below.edge = edge;
  words_[head].top = below.parent = static_cast<std::int32_t>(nodes_.size());
  nodes_.push_back({.category = labels_[category]});
}

void TigerRules::attach(std::int32_t dependent, std::int32_t head) {
  Phrase& node = nodes_[words_[dependent].top];
  node.parent = words_[head].top;
  node.edge = edges_[tokens_[dependent].relation];
}

/// Names, numbers, foreign chunks, "zu gehen" and "am besten" are units within their phrase.
void TigerRules::join_parts(std::int32_t head) {
  const Label particle_unit = kind(head) == Kind::kAdjective ? kAa : kVz;
  const std::array<std::pair<Role, Label>, 4> units{
      {{Role::kNamePart, kPn}, {Role::kNumberPart, kNm}, {Role::kUnit, kCh}, {Role::kParticle, particle_unit}}};
  for (const auto& unit : units) {
    bool is_open = false;
    std::erase_if(dependents_, [&](std::int32_t part) {
      if (role(part) != unit.first) return false;
      const Tag category = labels_[unit.second];
      const Tag edge = unit.first == Role::kParticle ? labels_[kHd] : edges_[tokens_[part].relation];
      if (std::exchange(is_open, true)) {
        attach(part, head);
      } else if (nodes_[words_[part].top].category == category && words_[part].top != part) {
        // A chain of parts is one unit.
        nodes_[words_[head].top].edge = edge;
        words_[head].top = nodes_[words_[head].top].parent = words_[part].top;
      } else {
        open(head, unit.second, edge);
        attach(part, head);
      }
      return true;
    });
  }
}

void TigerRules::make_phrase(std::int32_t head, std::span<const std::int32_t> dependents) {
  const Label category = words_[head].category;
  const auto object = std::ranges::find_if(dependents, [&](std::int32_t token) {
    const std::int32_t top = words_[token].top;
    return category == kPp && role(token) == Role::kKernel && top != token && nodes_[top].category == labels_[kNp];
  });
  if (object != dependents.end()) {
    // A preposition is a sister of its noun.
    nodes_[words_[head].top].edge = labels_[kAc];
    words_[head].top = nodes_[words_[head].top].parent = words_[*object].top;
    nodes_[words_[head].top].category = labels_[kPp];
  } else {
    open(head, category, labels_[category == kNp ? kNk : (category == kPp ? kAc : kHd)]);
  }
  for (const std::int32_t dependent : dependents) {
    if (object == dependents.end() || dependent != *object) attach(dependent, head);
  }
}

/// The first conjunct heads the others, and also what they all share.
void TigerRules::coordinate(std::int32_t head) {
  const auto members = std::stable_partition(dependents_.begin(), dependents_.end(),
                                             [&](std::int32_t token) { return !is_coordinated(token); });
  std::int32_t last = head;
  for (auto member = members; member != dependents_.end(); ++member)
    last = role(*member) == Role::kConjunct ? *member : last;
  Label& category = words_[head].category;
  if (kind(head) == Kind::kUndecided) category = words_[last].category;

  // As in "die Städte und Dörfer", where the last noun has nothing of its own before it.
  bool shares_kernel = true;
  for (std::int32_t token = words_[last].first_dependent; token >= 0; token = words_[token].next) {
    shares_kernel = shares_kernel && !(token < last && role(token) == Role::kKernel);
  }
  const auto shared = std::stable_partition(dependents_.begin(), members, [&](std::int32_t token) {
    return category != kNp || !(token > last || (shares_kernel && token < head));
  });
  if (shared != dependents_.begin() || category == kS) make_phrase(head, {dependents_.begin(), shared});
  const bool is_mixed = words_[last].category != category && category != kS && category != kNp;
  open(head, is_mixed ? kCo : static_cast<Label>(category + kCs), labels_[kCj]);
  for (auto member = members; member != dependents_.end(); ++member) attach(*member, head);
  if (shared != members) make_phrase(head, {shared, members});
}

/// Each mark joins the lowest phrase that holds the words on both its sides, so that it crosses no branch.
void TigerRules::place_punctuation(std::int32_t root) {
  std::vector<std::int32_t> seen_from(nodes_.size(), -1);
  const auto size = static_cast<std::int32_t>(tokens_.size());
  for (std::int32_t begin = 0, end = 0; begin < size; begin = ++end) {
    while (end < size && nodes_[end].parent == kRoot) ++end;
    if (end == begin) continue;
    std::int32_t node = begin - 1;
    for (int step = 0; node >= 0 && step < kMostSteps; ++step, node = nodes_[node].parent) seen_from[node] = begin;
    node = end < size ? end : kRoot;
    for (int step = 0; node >= 0 && seen_from[node] != begin; ++step)
      node = step < kMostSteps ? nodes_[node].parent : kRoot;
    for (std::int32_t mark = begin; mark < end; ++mark) nodes_[mark].parent = node >= 0 ? node : root;
  }
}

std::vector<Phrase> TigerRules::project(std::span<const Token> tokens) {
  tokens_ = tokens;
  const auto size = static_cast<std::int32_t>(tokens.size());
  words_.assign(size, {});
  nodes_.clear();
  nodes_.reserve(2 * tokens.size());
  for (std::int32_t i = 0; i < size; ++i) {
    nodes_.push_back({.token = i, .category = tokens[i].xpos});
    words_[i].top = i;
  }
  const Tree tree = dependency_tree(tokens);
  for (const TreeNode node : tree) {
    const auto token = static_cast<std::int32_t>(node.item);
    const std::int32_t head = tokens[token].head;
    if (head < 0) continue;
    const bool continues = is_coordinated(token) && is_coordinated(head);
    words_[token].owner = continues || kind(head) == Kind::kPunctuation ? words_[head].owner : head;
  }
  for (std::int32_t i = size; i-- > 0;) {
    if (words_[i].owner == kRoot || kind(i) == Kind::kPunctuation) continue;
    words_[i].next = std::exchange(words_[words_[i].owner].first_dependent, i);
  }
  const auto root = static_cast<std::int32_t>(nodes_.size());
  nodes_.push_back({.category = labels_[kVroot]});
  for (std::size_t i = tree.size(); i-- > 0;) {
    const auto head = static_cast<std::int32_t>(tree[i].item);
    if (kind(head) == Kind::kPunctuation) continue;
    dependents_.clear();
    for (std::int32_t token = words_[head].first_dependent; token >= 0; token = words_[token].next)
      dependents_.push_back(token);
    words_[head].category = category_of(head);
    join_parts(head);
    if (std::ranges::any_of(dependents_, [&](std::int32_t token) { return role(token) == Role::kConjunct; })) {
      coordinate(head);
    } else if (!dependents_.empty() || words_[head].category == kS) {
      make_phrase(head, dependents_);
    }
    if (words_[head].owner == kRoot) nodes_[words_[head].top].parent = root;
  }
  place_punctuation(root);
  return std::move(nodes_);
}

}  // namespace wortkern
