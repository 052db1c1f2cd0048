#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/surface.hpp"
#include "wortkern/formats/columns.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/formats/treebanks/bracket_notation.hpp"
#include "wortkern/formats/treebanks/feature_columns.hpp"
#include "wortkern/formats/treebanks/treebanks.hpp"

namespace wortkern {
namespace {

using enum FeatureColumn;
/// Where each of kFeatureColumns is among the metadata.
using Places = std::array<std::size_t, kFeatureColumns.size()>;

class RowReader {
 public:
  RowReader(Corpus& corpus, const Places& places, Document& document)
      : source_(corpus.source), annotation_(corpus.annotation), places_(places), document_(document) {}

  void read() {
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      if (places_.at(i) != kNoColumn) cells_.at(i) = document_.metadata[places_.at(i)];
    }
    const auto first = static_cast<std::uint32_t>(annotation_.sentences.size());
    if (cell(kTokens).find('\n') == std::string_view::npos) {
      read_sentence();
    } else {
      for (Cells rest = cells_; !rest.at(static_cast<std::size_t>(kTokens)).empty(); read_sentence()) {
        for (std::size_t i = 0; i < rest.size(); ++i) {
          if (i != static_cast<std::size_t>(kTagset)) cells_.at(i) = take_until(rest.at(i), '\n');
        }
      }
    }
    if (first == annotation_.sentences.size()) return;
    document_.sentences = {first, static_cast<std::uint32_t>(annotation_.sentences.size())};
    find_offsets(annotation_, std::span(annotation_.sentences).subspan(first), document_.text);
  }

 private:
  using Cells = std::array<std::string_view, kFeatureColumns.size()>;

  void read_sentence() {
    tokens_.clear();
    for (const std::string& form : split_items(cell(kTokens)))
      tokens_.push_back({.form = annotation_.symbols.intern(form)});
    if (tokens_.empty()) return;
    const bool universal = cell(kTagset) == kUniversalTagset;
    if (!universal && annotation_.tagset.empty()) annotation_.tagset = cell(kTagset);
    fill(kLemmas, &Token::lemma);
    fill(kMorph, &Token::features);
    fill(kTags, universal ? &Token::upos : &Token::xpos);
    fill(kUpos, &Token::upos);
    fill(kRelations, &Token::relation);
    fill(kEntities, &Token::entity);
    read_heads();
    read_phrases();
    annotation_.tokens.insert(annotation_.tokens.end(), tokens_.begin(), tokens_.end());
    annotation_.finish_sentence().line = static_cast<std::uint32_t>(document_.line);
  }

  std::string_view cell(FeatureColumn column) const { return cells_.at(static_cast<std::size_t>(column)); }

  [[noreturn]] void fail(FeatureColumn column, std::string_view cause) const {
    throw InputError(source_, document_.line,
                     fmt::format("the cell '{}' {}; correct it, or empty it",
                                 kFeatureColumns.at(static_cast<std::size_t>(column)), cause));
  }

  std::vector<std::string> items(FeatureColumn column, std::size_t count) const {
    std::vector<std::string> found = split_items(cell(column));
    if (!found.empty() && found.size() != count)
      fail(column, fmt::format("has {}, but needs {}", counted(found.size(), "item"), count));
    return found;
  }

  void fill(FeatureColumn column, Symbol Token::*field) {
    auto token = tokens_.begin();
    for (const std::string& item : items(column, tokens_.size())) (*token++).*field = annotation_.symbols.intern(item);
  }

  void fill(FeatureColumn column, Tag Token::*field) {
    auto token = tokens_.begin();
    for (const std::string& item : items(column, tokens_.size())) (*token++).*field = annotation_.intern_tag(item);
  }

  void read_heads() {
    auto token = tokens_.begin();
    for (const std::string& item : items(kHeads, tokens_.size())) {
      const auto head = parse_count(item);
      if (!item.empty() && (!head || *head > tokens_.size()))
        fail(kHeads, fmt::format("has {}, which is not from 0 to {}", in_quotes(item), tokens_.size()));
      (token++)->head = head ? static_cast<std::int32_t>(*head) - 1 : kNoHead;
    }
    const bool has_heads = std::ranges::any_of(tokens_, [](const Token& t) { return t.head != kNoHead; });
    if (has_heads && dependency_tree(tokens_).size() < tokens_.size()) fail(kHeads, "holds a cycle");
  }

  void read_phrases() {
    if (cell(kPhrases) == "_") return;
    std::vector<BracketNode> nodes;
    BracketScanner scanner(cell(kPhrases), source_, document_.line);
    for (std::vector<BracketNode> tree; scanner.next(tree);) {
      const auto first = static_cast<std::int32_t>(nodes.size());
      for (const BracketNode& node : tree) nodes.emplace_back(node).parent += node.parent == kRoot ? 0 : first;
    }
    if (nodes.empty()) return;
    const auto first_word = std::ranges::find_if(nodes, [](const BracketNode& node) { return !node.word.empty(); });
    const bool numbered =
        first_word != nodes.end() && first_word->word != to_atom(annotation_.symbols[tokens_[0].form]);
    const std::vector<std::size_t> words = order_words(nodes, numbered);
    if (words.size() != tokens_.size())
      fail(kPhrases, fmt::format("has {}, but needs {}", counted(words.size(), "word"), tokens_.size()));
    const std::vector<std::string> functions = items(kFunctions, nodes.size());
    std::vector<Phrase> phrases;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      phrases.push_back({.parent = nodes[i].parent,
                         .category = annotation_.intern_tag(label_from_atom(nodes[i].label)),
                         .edge = functions.empty() ? Tag() : annotation_.intern_tag(functions[i])});
    }
    for (std::size_t i = 0; i < words.size(); ++i) {
      phrases[words[i]].token = static_cast<std::int32_t>(i);
      if (tokens_[i].xpos != 0) phrases[words[i]].category = tokens_[i].xpos;
    }
    order_phrases(phrases);
    annotation_.phrases.insert(annotation_.phrases.end(), phrases.begin(), phrases.end());
  }

  const std::string& source_;
  Annotation& annotation_;
  const Places& places_;
  Document& document_;
  Cells cells_;  ///< of the current sentence
  std::vector<Token> tokens_;
};

}  // namespace

void restore_annotation(Corpus& corpus) {
  Places places;
  places.fill(kNoColumn);
  std::vector<std::size_t> others;
  for (std::size_t i = 0; i < corpus.metadata_names.size(); ++i) {
    const auto* name = std::ranges::find(kFeatureColumns, loose_key(corpus.metadata_names[i]));
    if (name == kFeatureColumns.end()) {
      others.push_back(i);
    } else {
      places.at(name - kFeatureColumns.begin()) = i;
    }
  }
  // Any table may have a column "tokens" or "tags", but hardly with "tagset" beside it.
  for (const FeatureColumn needed : {kTokens, kTagset}) {
    if (places.at(static_cast<std::size_t>(needed)) == kNoColumn) return;
  }
  const auto keep_others = [&](std::vector<std::string>& values) {
    std::vector<std::string> kept;
    for (const std::size_t i : others) kept.push_back(std::move(values[i]));
    values = std::move(kept);
  };
  for (Document& document : corpus.documents) {
    RowReader(corpus, places, document).read();
    keep_others(document.metadata);
  }
  keep_others(corpus.metadata_names);
}

}  // namespace wortkern
