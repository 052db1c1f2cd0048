#include "wortkern/annotate/phrases/spine_builder.hpp"

#include "wortkern/annotate/stable_hash.hpp"
#include "wortkern/corpus/tree.hpp"

namespace wortkern {
namespace {

/// Bounds the steps of a turn by the neighbours that it takes.
constexpr std::uint32_t kMostOpenedInARow = 4;

std::uint32_t join(std::uint32_t a, std::uint32_t b, std::uint32_t c = 0, std::uint32_t d = 0) {
  return a * 0x9E3779B1U + b * 0x85EBCA77U + c * 0xC2B2AE3DU + d * 0x27D4EB2FU;
}

}  // namespace

std::vector<std::uint32_t> hash_tags(const Annotation& annotation) {
  std::vector<std::uint32_t> hashes(annotation.tags.size());
  for (Symbol tag = 0; tag < hashes.size(); ++tag)
    hashes[tag] = static_cast<std::uint32_t>(hash_text(annotation.tags[tag]));
  return hashes;
}

void SpineBuilder::start(const Annotation& annotation, std::span<const Token> tokens,
                         std::span<const std::uint32_t> tag_hashes) {
  const auto size = static_cast<std::int32_t>(tokens.size());
  words_.assign(size + 2, {});
  words_.back().right = size + 1;
  for (std::int32_t i = 0; i < size; ++i) {
    const Token& token = tokens[i];
    Word& word = words_[i + 1];
    word.form = static_cast<std::uint32_t>(hash_folded(annotation.symbols[token.form]));
    word.tag = word.category = word.first_tag = word.last_tag = tag_hashes[token.xpos != 0 ? token.xpos : token.upos];
    word.relation = tag_hashes[token.relation];
    word.head = token.head < 0 ? 0 : token.head + 1;
    word.left = i;
    word.right = i + 2;
    word.top = i;
    word.weight = word.head == 0 || annotation.tags[token.relation] == "punct" ? 0 : word.relation;
    words_[word.head].waiting += word.weight;
  }
  order_.clear();
  const Tree tree = dependency_tree(tokens);
  for (std::size_t i = tree.size(); i-- > 0;) order_.push_back(static_cast<std::int32_t>(tree[i].item));
  nodes_.assign(size, {});
  turn_ = 0;
}

std::uint32_t SpineBuilder::kinship(std::int32_t place) const {
  const Word& other = words_[place];
  if (other.head == token() + 1) return 1;
  if (place == word().head) return 2;
  const std::uint32_t finished = other.is_finished ? 1 : 0;
  if (other.head == word().head) return 3 + finished;
  return (words_[other.head].head == token() + 1 ? 5 : 7) + finished;
}

SpineBuilder::Features SpineBuilder::features() const {
  const Word& w = word();
  const Word& l = words_[w.left];
  const Word& r = words_[w.right];
  const Word& ll = words_[l.left];
  const Word& rr = words_[r.right];
  const Word& head = words_[w.head];
  const std::uint32_t state = join(w.category, sides_, 1);
  const std::uint32_t left = join(l.relation, kinship(w.left), 2);
  const std::uint32_t right = join(r.relation, kinship(w.right), 3);
  Features features{join(state, below_, w.relation),
                    join(state, w.tag, w.relation, head.tag),
                    join(state, w.form),
                    join(state, left),
                    join(state, right),
                    join(state, left, right),
                    join(state, left, l.category, w.tag),
                    join(state, right, r.category, w.tag),
                    join(state, left, l.form),
                    join(state, right, r.form),
                    join(state, left, w.relation),
                    join(state, right, w.relation),
                    join(state, left, ll.relation, kinship(l.left)),
                    join(state, right, rr.relation, kinship(r.right)),
                    join(state, right, rr.category, r.category),
                    join(state, left, ll.category, l.category),
                    join(state, last_taken_, left),
                    join(state, last_taken_, right),
                    join(state, w.waiting),
                    join(state, w.waiting, w.relation, w.tag),
                    join(state, l.category, r.category),
                    join(state, w.first_tag, l.last_tag),
                    join(state, w.last_tag, r.first_tag, right),
                    join(state, w.relation, head.form),
                    join(state, w.relation, head.relation, head.category),
                    join(w.tag, w.relation, left, right),
                    join(state, w.relation, head.waiting),
                    join(state, below_, last_taken_, w.first_tag)};
  for (std::uint32_t i = 0; i < kFeatures; ++i) {
    const std::uint32_t bits = features[i] + i * 0x632BE5ABU;
    const std::uint32_t mixed = (bits ^ (bits >> 15U)) * 0x2C1B3C6DU;
    features[i] = mixed ^ (mixed >> 16U);
  }
  return features;
}

bool SpineBuilder::allows(Action action) const {
  if (action == kStop) return true;
  if (action >= kOpen) return opened_in_a_row_ < kMostOpenedInARow;
  return word().top != token() && words_[neighbour(action) + 1].is_finished;
}

void SpineBuilder::apply(Action action) {
  const std::int32_t place = token() + 1;
  Word& w = words_[place];
  if (action == kStop) {
    w.is_finished = true;
    ++turn_;
    below_ = last_taken_ = sides_ = opened_in_a_row_ = 0;
  } else if (action >= kOpen) {
    w.top = nodes_[w.top].parent = static_cast<std::int32_t>(nodes_.size());
    nodes_.push_back({.opened_by = action});
    below_ = w.category;
    w.category = static_cast<std::uint32_t>(mix(0, action));
    last_taken_ = sides_ = 0;
    ++opened_in_a_row_;
  } else {
    const Word& taken = words_[neighbour(action) + 1];
    nodes_[taken.top].parent = w.top;
    if (action == kTakeLeft) {
      w.left = taken.left;
      words_[w.left].right = place;
      w.first_tag = taken.first_tag;
    } else {
      w.right = taken.right;
      words_[w.right].left = place;
      w.last_tag = taken.last_tag;
    }
    if (taken.head == place) w.waiting -= taken.weight;
    last_taken_ = join(taken.relation, action);
    sides_ |= action;
    opened_in_a_row_ = 0;
  }
}

}  // namespace wortkern
