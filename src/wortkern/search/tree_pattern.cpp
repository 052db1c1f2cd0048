// A fragment fits a node if their labels agree and its children fit some of the node's, in order. Taking the first
// child that fits is never wrong, so the cost is at most the size of the fragment times that of the tree.
#include <algorithm>

#include "wortkern/corpus/lemma.hpp"
#include "wortkern/kernels/layer_labels.hpp"
#include "wortkern/search/pattern.hpp"
#include "wortkern/search/scanner.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kDeepest = 30;
constexpr std::uint32_t kNone = 0xFFFFFFFF;

struct Fragment {
  std::string label;  ///< empty for any
  std::vector<Fragment> children;
  // The label in one corpus, so that nodes are compared by number.
  Symbol tag = kNone;
  Symbol word = kNone;
};

void look_up(const Annotation& annotation, Fragment& fragment) {
  if (const Symbol tag = annotation.tags.find(fragment.label); tag != 0) fragment.tag = tag;
  if (const Symbol word = annotation.symbols.find(fragment.label); word != 0) fragment.word = word;
  for (Fragment& child : fragment.children) look_up(annotation, child);
}

std::string read_label(PatternScanner& scanner) {
  if (scanner.sees("\"")) return scanner.quoted().value_or("");
  if (scanner.take("$(")) return "$(";
  const std::string label = scanner.bare("()");
  if (label.empty()) scanner.fail(scanner.done() ? ") is missing" : "a label is missing");
  return label == "_" ? "" : label;
}

Fragment read_fragment(PatternScanner& scanner, std::size_t depth) {
  if (depth > kDeepest) scanner.fail("brackets are nested too deeply");
  if (!scanner.take("(")) return {read_label(scanner)};
  Fragment fragment{read_label(scanner)};
  while (!scanner.take(")")) fragment.children.push_back(read_fragment(scanner, depth + 1));
  return fragment;
}

class TreeMatcher final : public Matcher {
 public:
  TreeMatcher(const Corpus& corpus, Fragment fragment, std::optional<Layer> layer)
      : annotation_(corpus.annotation), corpus_(corpus), fragment_(std::move(fragment)), layer_(layer) {
    look_up(annotation_, fragment_);
  }

  void find(const Document& document, const OnHit& on_hit) override {
    const auto sentences = corpus_.sentences_of(document);
    for (hit_.sentence = 0; hit_.sentence < sentences.size(); ++hit_.sentence) {
      tokens_ = annotation_.tokens_of(sentences[hit_.sentence]);
      phrases_ = annotation_.phrases_of(sentences[hit_.sentence]);
      for (const bool in_phrases : {false, true}) {
        hit_.in_phrases = in_phrases_ = in_phrases;
        if (!layer_ || is_phrase_layer(*layer_) == in_phrases) find_in_tree(on_hit);
      }
    }
  }

 private:
  void find_in_tree(const OnHit& on_hit) {
    const std::size_t size = in_phrases_ ? phrases_.size() : tokens_.size();
    first_child_.clear();
    for (std::uint32_t node = 0; node < size; ++node) {
      if (!has_label(node, fragment_)) continue;
      if (first_child_.empty()) link_children(size);
      hit_.tokens.clear();
      if (!children_fit(fragment_, node)) continue;
      std::ranges::sort(hit_.tokens);
      if (!hit_.tokens.empty()) on_hit(hit_);
    }
  }

  void link_children(std::size_t size) {
    first_child_.assign(size, kNone);
    next_sibling_.assign(size, kNone);
    for (std::size_t node = size; node-- > 0;) {
      const std::int32_t parent = in_phrases_ ? phrases_[node].parent : tokens_[node].head;
      if (parent >= 0) next_sibling_[node] = std::exchange(first_child_[parent], node);
    }
  }

  bool has_label(std::uint32_t node, const Fragment& wanted) const {
    if (wanted.label.empty()) return true;
    if (in_phrases_) return phrases_[node].category == wanted.tag;
    const Token& token = tokens_[node];
    if (layer_) return token_label(*layer_, annotation_, token) == wanted.label;
    return token.xpos == wanted.tag || token.upos == wanted.tag || token.relation == wanted.tag ||
           token.form == wanted.word || token.lemma == wanted.word ||
           (token.misc != 0 && whole_lemma(annotation_, token) == wanted.label);
  }

  /// Adds the tokens of what fits to the hit, and none if it does not.
  bool children_fit(const Fragment& fragment, std::uint32_t node) {
    const std::size_t before = hit_.tokens.size();
    if (!in_phrases_) hit_.tokens.push_back(node);
    if (in_phrases_ && (fragment.children.empty() || phrases_[node].token >= 0)) return fits_words(fragment, node);
    auto wanted = fragment.children.begin();
    for (std::uint32_t child = first_child_[node]; child != kNone && wanted != fragment.children.end();
         child = next_sibling_[child]) {
      if (has_label(child, *wanted) && children_fit(*wanted, child)) ++wanted;
    }
    if (wanted != fragment.children.end()) hit_.tokens.resize(before);
    return wanted == fragment.children.end();
  }

  /// For a phrase that the fragment does not open, or a tag with its word.
  bool fits_words(const Fragment& fragment, std::uint32_t node) {
    if (!fragment.children.empty()) {
      const Fragment& word = fragment.children[0];
      const bool is_same = word.label.empty() || tokens_[phrases_[node].token].form == word.word;
      if (fragment.children.size() > 1 || !word.children.empty() || !is_same) return false;
    }
    for (std::size_t i = node; i == node || (i < phrases_.size() && std::cmp_greater_equal(phrases_[i].parent, node));
         ++i) {
      if (phrases_[i].token >= 0) hit_.tokens.push_back(phrases_[i].token);
    }
    return true;
  }

  const Annotation& annotation_;
  const Corpus& corpus_;
  Fragment fragment_;
  std::optional<Layer> layer_;
  std::span<const Token> tokens_;
  std::span<const Phrase> phrases_;
  bool in_phrases_ = false;
  std::vector<std::uint32_t> first_child_;
  std::vector<std::uint32_t> next_sibling_;
  Hit hit_;
};

}  // namespace

SearchPattern tree_pattern(std::string_view text, std::optional<Layer> layer) {
  PatternScanner scanner(text);
  const Fragment fragment = read_fragment(scanner, 0);
  if (!scanner.done()) scanner.fail("the fragment is over, but there is more");
  return {[fragment, layer](const Corpus& corpus) { return std::make_unique<TreeMatcher>(corpus, fragment, layer); },
          layer ? std::vector{*layer} : std::vector{Layer::kTreeLemmas, Layer::kPhrases}};
}

}  // namespace wortkern
