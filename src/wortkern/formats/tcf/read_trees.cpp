#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <unordered_map>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/tree.hpp"
#include "wortkern/formats/tcf/resolver.hpp"

namespace wortkern {
namespace {

using Item = TcfScan::Item;

struct Edge {
  std::uint32_t dependent;
  std::int32_t governor;  ///< a token of the corpus, or kRoot
  Tag relation;
  std::uint32_t line;
};

/// A word that hangs from an empty token gets that token's nearest real governor.
std::vector<Edge> list_edges(TcfResolver& resolver) {
  const TcfScan& scan = resolver.scan;
  std::unordered_map<Symbol, Symbol> above_empty;
  for (const Item& item : scan.dependencies) {
    for (std::uint32_t i = item.tokens.begin; i < item.tokens.end && !item.governors.empty(); ++i) {
      if (resolver.token_of_id[scan.references[i]] == TcfResolver::kEmpty)
        above_empty.emplace(scan.references[i], scan.references[item.governors.begin]);
    }
  }
  const auto real_governor = [&](Symbol id) {
    constexpr int kLongestChain = 100;
    for (int step = 0; step < kLongestChain && above_empty.contains(id); ++step) id = above_empty[id];
    return std::max(resolver.token_of_id[id], kRoot);
  };
  std::vector<Edge> edges;
  edges.reserve(scan.dependencies.size());
  for (const Item& item : scan.dependencies) {
    if (item.tokens.size() * item.governors.size() > 10'000) {
      throw InputError(scan.corpus.source, item.line,
                       "this dependency joins more than 10,000 pairs of tokens; split it");
    }
    resolver.for_each(item.tokens, [&](std::uint32_t dependent) {
      const auto add = [&](std::int32_t governor) {
        const bool is_root = std::cmp_equal(dependent, governor);  // as DKPro marks it
        edges.push_back({dependent, is_root ? kRoot : governor, static_cast<Tag>(item.value), item.line});
      };
      if (item.governors.empty()) add(kRoot);
      for (std::uint32_t i = item.governors.begin; i < item.governors.end; ++i) {
        if (resolver.token_of_id[scan.references[i]] == TcfResolver::kUnknown) {
          ++resolver.dangling;
        } else {
          add(real_governor(scan.references[i]));
        }
      }
    });
  }
  return edges;
}

/// The trees so far, as disjoint sets.
class Forest {
 public:
  explicit Forest(std::size_t size) : above_(size) { std::iota(above_.begin(), above_.end(), 0); }

  /// False if they are in one tree already.
  bool join(std::uint32_t a, std::uint32_t b) {
    a = top(a);
    b = top(b);
    above_[a] = b;
    return a != b;
  }

 private:
  std::uint32_t top(std::uint32_t item) {
    while (above_[item] != item) item = above_[item] = above_[above_[item]];
    return item;
  }

  std::vector<std::uint32_t> above_;
};

}  // namespace

// Of several governors, the first that keeps the graph a tree is the head, and all go into DEPS.
void add_tcf_dependencies(TcfResolver& resolver) {
  Annotation& annotation = resolver.annotation;
  std::vector<Token>& tokens = annotation.tokens;
  std::vector<Edge> edges = list_edges(resolver);
  const std::size_t crossing = std::erase_if(edges, [&](const Edge& edge) {
    return edge.governor != kRoot &&
           resolver.sentence_of_token[edge.governor] != resolver.sentence_of_token[edge.dependent];
  });
  if (crossing > 0) {
    resolver.scan.corpus.notes.push_back(
        fmt::format("Left out {} between sentences.", counted(crossing, "dependency", "dependencies")));
  }
  const auto head_of = [&](const Edge& edge) {
    const Sentence& sentence = annotation.sentences[resolver.sentence_of_token[edge.dependent]];
    return edge.governor == kRoot ? kRoot : edge.governor - static_cast<std::int32_t>(sentence.tokens.begin);
  };
  Forest forest(tokens.size());
  std::map<std::uint32_t, std::set<std::pair<std::int32_t, Tag>>> more_heads;
  for (const bool roots : {true, false}) {
    for (const Edge& edge : edges) {
      if ((edge.governor == kRoot) != roots) continue;
      Token& token = tokens[edge.dependent];
      if (token.head == kNoHead && (roots || forest.join(edge.dependent, edge.governor))) {
        token.head = head_of(edge);
        token.relation = edge.relation;
      } else if (token.head == kNoHead && !resolver.scan.allows_governors) {
        throw InputError(resolver.scan.corpus.source, edge.line,
                         "this dependency closes a cycle; attach one of its words elsewhere");
      } else {
        more_heads[edge.dependent].emplace(head_of(edge), edge.relation);
      }
    }
  }
  for (const Edge& edge : edges) {  // some parsers leave the root's own dependency out
    if (edge.governor != kRoot && tokens[edge.governor].head == kNoHead) tokens[edge.governor].head = kRoot;
  }
  for (auto& [index, heads] : more_heads) {
    if (tokens[index].relation != 0) heads.emplace(tokens[index].head, tokens[index].relation);
    std::string list;
    for (const auto& [head, relation] : heads) {
      list +=
          fmt::format("{}{}:{}", list.empty() ? "" : "|", head + 1, relation == 0 ? "dep" : annotation.tags[relation]);
    }
    annotation.set_more_heads(tokens[index], annotation.symbols.intern(list));
  }
}

void add_tcf_phrases(TcfResolver& resolver) {
  const std::vector<Item>& items = resolver.scan.constituents;
  Annotation& annotation = resolver.annotation;
  if (items.empty()) return;
  std::vector<std::vector<Phrase>> trees(annotation.sentences.size());
  std::vector<bool> taken(annotation.tokens.size());
  std::size_t misfits = 0;
  for (std::size_t begin = 0, end = 0; begin < items.size(); begin = end) {
    std::vector<std::pair<std::size_t, std::uint32_t>> leaves;  // item and token
    for (; end < items.size() && (end == begin || items[end].parent != kRoot); ++end) {
      resolver.for_each(items[end].tokens, [&](std::uint32_t token) {
        if (!taken[token]) leaves.emplace_back(end, token);
        taken[token] = true;
      });
    }
    const auto sentence_of = [&](const auto& leaf) { return resolver.sentence_of_token[leaf.second]; };
    if (leaves.empty() || std::ranges::count(leaves, sentence_of(leaves[0]), sentence_of) != std::ssize(leaves)) {
      ++misfits;
      continue;
    }
    std::vector<Phrase>& nodes = trees[sentence_of(leaves[0])];
    const auto shift = static_cast<std::int32_t>(std::ssize(nodes) - static_cast<std::ptrdiff_t>(begin));
    for (std::size_t i = begin; i < end; ++i) {
      nodes.push_back({i == begin ? kRoot : items[i].parent + shift, -1, static_cast<Tag>(items[i].value),
                       static_cast<Tag>(items[i].extra)});
    }
    for (const auto& [item, token] : leaves) {
      const auto node = static_cast<std::int32_t>(item) + shift;
      const auto place =
          static_cast<std::int32_t>(token - annotation.sentences[resolver.sentence_of_token[token]].tokens.begin);
      Token& word = annotation.tokens[token];
      if (resolver.scan.tags.empty()) word.xpos = nodes[node].category;
      if (items[item].tokens.size() == 1 && (item + 1 == end || std::cmp_not_equal(items[item + 1].parent, item))) {
        nodes[node].token = place;
      } else {
        nodes.push_back({node, place, word.xpos != 0 ? word.xpos : word.upos});
      }
    }
  }
  for (std::size_t i = 0; i < trees.size(); ++i) {
    const std::size_t given = trees[i].size();
    order_phrases(trees[i]);
    std::vector<std::string>& lost = resolver.scan.corpus.tcf_only;
    if (trees[i].size() < given && std::ranges::count(lost, "empty constituents") == 0)
      lost.emplace_back("empty constituents");
    const auto first = static_cast<std::uint32_t>(annotation.phrases.size());
    annotation.phrases.insert(annotation.phrases.end(), trees[i].begin(), trees[i].end());
    annotation.sentences[i].phrases = {first, static_cast<std::uint32_t>(annotation.phrases.size())};
  }
  if (misfits > 0) {
    resolver.scan.corpus.notes.push_back(
        fmt::format("Left out {} that did not cover new tokens of one sentence.", counted(misfits, "phrase tree")));
  }
}

}  // namespace wortkern
