#include "wortkern/kernels/layer_encoder.hpp"

#include <algorithm>
#include <utility>

#include "wortkern/base/threads.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/word_boundaries.hpp"
#include "wortkern/corpus/surface.hpp"
#include "wortkern/corpus/tree.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/kernels/layer_labels.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kTextsPerTask = 16;

}  // namespace

// The brackets of trees end in a byte that no UTF-8 text has, so no token equals them.
LayerEncoder::LayerEncoder(Layer layer, Matching matching)
    : layer_(layer),
      matching_(std::move(matching)),
      removed_(to_code_points(matching_.fold_case ? fold_case(matching_.remove) : to_nfc(matching_.remove))),
      opening_(words_.intern("(\xFF")),
      closing_(words_.intern(")\xFF")) {
  if (layer == Layer::kStems) stemmer_.emplace(matching_.language);
}

void LayerEncoder::append(const Corpus& corpus, EncodedLayer& encoded) {
  const std::vector<Document>& documents = corpus.documents;
  if (is_tree_layer(layer_)) {
    Forests& forests = encoded.forests;
    for (const Document& document : documents) {
      append_trees(corpus, document, forests.nodes);
      forests.starts.push_back(forests.nodes.size());
      append_brackets(forests[forests.size() - 1], encoded.sequences);
    }
    if (matching_.spell_out) forests = {};
    return;
  }
  if (layer_ == Layer::kChars) {
    std::vector<std::string_view> texts(documents.size());
    std::ranges::transform(documents, texts.begin(), &Document::text);
    return append_characters(texts, encoded.sequences);
  }
  constexpr std::size_t kTextsAtOnce = 4096;
  for (std::size_t first = 0; first < documents.size(); first += kTextsAtOnce) {
    std::vector<std::vector<Word>> words(std::min(kTextsAtOnce, documents.size() - first));
    parallel_ranges(words.size(), kTextsPerTask, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) words[i] = words_of(corpus, documents[first + i]);
    });
    for (const auto& text : words) append_words(text, encoded.sequences);
  }
}

std::vector<LayerEncoder::Word> LayerEncoder::words_of(const Corpus& corpus, const Document& document) const {
  if (document.sentences.empty() && layer_ <= Layer::kStems) return split_kept_words(document.text);
  const Annotation& annotation = corpus.annotation;
  std::vector<Word> words;
  for (const Sentence& sentence : corpus.sentences_of(document)) {
    for (const Token& token : annotation.tokens_of(sentence)) {
      if (is_dropped(annotation.symbols[token.form])) continue;
      words.push_back(
          {token_label(layer_, annotation, token), places_ ? place_of(annotation, token, document.text) : Span{}});
    }
  }
  return words;
}

std::vector<Span> LayerEncoder::places(const Corpus& corpus, const Document& document) {
  places_.emplace();
  Sequences sequences;
  if (is_tree_layer(layer_)) {
    std::vector<ForestNode> nodes;
    append_trees(corpus, document, nodes);
    append_brackets(nodes, sequences);
  } else if (layer_ != Layer::kChars) {
    append_words(words_of(corpus, document), sequences);
  } else {
    const std::string_view text = document.text;
    for (Span place; place.end < text.size(); place.begin = place.end) {
      place.end += first_character_size(text.substr(place.begin));
      places_->insert(places_->end(), to_code_points(filtered(to_nfc(text.substr(place.begin, place.size())))).size(),
                      place);
    }
    // Removing a character may let its neighbours join.
    places_->resize(to_code_points(filtered(to_nfc(text))).size());
  }
  return *std::exchange(places_, std::nullopt);
}

void LayerEncoder::save(BinaryWriter& writer) const {
  std::vector<std::string_view> words;
  for (Symbol symbol = closing_ + 1; symbol < words_.size(); ++symbol) words.push_back(words_[symbol]);
  writer.write(std::vector<std::string>(words.begin(), words.end()));
}

void LayerEncoder::load(BinaryReader& reader) {
  std::vector<std::string> words;
  reader.read(words);
  for (const std::string& word : words) words_.intern(word);
}

void LayerEncoder::append(std::string_view phrase, Sequences& sequences) {
  if (layer_ == Layer::kChars) return append_characters({&phrase, 1}, sequences);
  if (layer_ <= Layer::kStems) return append_words(split_kept_words(phrase), sequences);
  while (!phrase.empty()) {
    const std::string_view word = take_until(phrase, ' ');
    const bool is_bracket = is_tree_layer(layer_) && (word == "(" || word == ")");
    append_symbol(is_bracket ? (word == "(" ? opening_ : closing_) : word_symbol(word), {}, sequences);
  }
  sequences.finish_sequence();
}

std::string LayerEncoder::spell(std::span<const Symbol> symbols) const {
  std::string text;
  for (const Symbol symbol : symbols) {
    if (has_characters()) {
      append_utf8(text, symbol);
    } else {
      if (!text.empty()) text += ' ';
      text += spelling(symbol);
    }
  }
  return text;
}

std::string_view LayerEncoder::spelling(Symbol symbol) const {
  return symbol == opening_ || symbol == closing_ ? words_[symbol].substr(0, 1) : words_[symbol];
}

std::string LayerEncoder::filtered(std::string text) const {
  if (matching_.fold_case) text = fold_case(text);
  if (!matching_.no_punctuation && removed_.empty()) return text;
  std::string kept;
  for (const char32_t code_point : to_code_points(text)) {
    // Inside a word, punctuation is spelling: "don't", "3.5".
    const bool is_mark = layer_ == Layer::kChars && matching_.no_punctuation && is_punctuation(code_point);
    if (!is_mark && removed_.find(code_point) == std::u32string::npos) append_utf8(kept, code_point);
  }
  return kept;
}

bool LayerEncoder::is_dropped(std::string_view form) const {
  return matching_.no_punctuation && std::ranges::all_of(to_code_points(form), is_punctuation);
}

std::vector<LayerEncoder::Word> LayerEncoder::split_kept_words(std::string_view text) const {
  std::vector<Word> words;
  for (const std::string_view word : split_words(text)) {
    const auto begin = static_cast<std::uint32_t>(word.data() - text.data());
    if (!is_dropped(word)) words.push_back({word, {begin, static_cast<std::uint32_t>(begin + word.size())}});
  }
  return words;
}

Symbol LayerEncoder::word_symbol(std::string_view word) {
  const Symbol raw = raw_words_.intern(word);
  if (raw == symbol_of_raw_word_.size()) {
    const std::string form = filtered(to_nfc(word));
    symbol_of_raw_word_.push_back(words_.intern(stemmer_ ? stemmer_->stem(form) : form));
  }
  return symbol_of_raw_word_[raw];
}

void LayerEncoder::append_characters(std::span<const std::string_view> texts, Sequences& sequences) {
  std::vector<std::u32string> characters(texts.size());
  parallel_ranges(texts.size(), kTextsPerTask, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) characters[i] = to_code_points(filtered(to_nfc(texts[i])));
  });
  const std::size_t first = sequences.size();
  for (const std::u32string& text : characters) sequences.starts.push_back(sequences.starts.back() + text.size());
  sequences.symbols.resize(sequences.starts.back());
  for (std::size_t i = 0; i < characters.size(); ++i) {
    std::ranges::copy(characters[i], sequences.symbols.data() + sequences.starts[first + i]);
  }
}

void LayerEncoder::append_symbol(Symbol symbol, Span place, Sequences& sequences) {
  if (symbol == 0) return;
  if (matching_.spell_out) {
    const bool is_first = sequences.symbols.size() == sequences.starts.back();
    if (!is_first && symbol != closing_ && !after_opening_) sequences.symbols.push_back(' ');
    after_opening_ = symbol == opening_;
    for (const char32_t code_point : to_code_points(spelling(symbol))) sequences.symbols.push_back(code_point);
  } else {
    sequences.symbols.push_back(symbol);
  }
  if (places_) places_->resize(sequences.symbols.size(), place);
}

void LayerEncoder::append_words(std::span<const Word> words, Sequences& sequences) {
  for (const Word& word : words) append_symbol(word_symbol(word.label), word.place, sequences);
  sequences.finish_sequence();
}

void LayerEncoder::append_trees(const Corpus& corpus, const Document& document, std::vector<ForestNode>& nodes) {
  for (const Sentence& sentence : corpus.sentences_of(document))
    append_tree(corpus.annotation, sentence, document.text, nodes);
}

// The children of a dropped token go to its parent, and a phrase without tokens goes too.
void LayerEncoder::append_tree(const Annotation& annotation, const Sentence& sentence, std::string_view text,
                               std::vector<ForestNode>& nodes) {
  const auto tokens = annotation.tokens_of(sentence);
  const auto form = [&](std::size_t token) { return annotation.symbols[tokens[token].form]; };
  const std::size_t first = nodes.size();
  if (is_phrase_layer(layer_)) {
    const auto all = annotation.phrases_of(sentence);
    std::vector<Phrase> phrases(all.begin(), all.end());
    if (matching_.no_punctuation) {
      for (Phrase& phrase : phrases)
        phrase.token = phrase.token >= 0 && is_dropped(form(phrase.token)) ? -1 : phrase.token;
      order_phrases(phrases);
    }
    for (const Phrase& phrase : phrases) {
      const bool has_word = layer_ == Layer::kPhrases && phrase.token >= 0;
      nodes.push_back({word_symbol(annotation.tags[phrase.category]), has_word ? word_symbol(form(phrase.token)) : 0, 0,
                       phrase.token >= 0 ? place_of(annotation, tokens[phrase.token], text) : Span{}});
    }
    for (std::size_t i = phrases.size(); i-- > 0;) {
      if (phrases[i].parent == kRoot) continue;
      ForestNode& parent = nodes[first + phrases[i].parent];
      ++parent.arity;
      parent.place = covering(parent.place, nodes[first + i].place);
    }
    return;
  }
  std::vector<std::int32_t> kept;  // for each node of the tree, itself or its nearest ancestor that stays
  for (const TreeNode node : dependency_tree(tokens)) {
    const std::int32_t parent = node.parent == kRoot ? kRoot : kept[node.parent];
    kept.push_back(parent);
    if (is_dropped(form(node.item))) continue;
    kept.back() = static_cast<std::int32_t>(nodes.size() - first);
    nodes.push_back({word_symbol(token_label(layer_, annotation, tokens[node.item])), 0, 0,
                     place_of(annotation, tokens[node.item], text)});
    if (parent != kRoot) ++nodes[first + parent].arity;
  }
}

void LayerEncoder::append_brackets(std::span<const ForestNode> nodes, Sequences& sequences) {
  std::vector<ForestNode> open;  // with the children that are still to come
  for (const ForestNode& node : nodes) {
    for (const Symbol symbol : {opening_, node.label, node.word}) append_symbol(symbol, node.place, sequences);
    if (!open.empty()) --open.back().arity;
    for (open.push_back(node); !open.empty() && open.back().arity == 0; open.pop_back()) {
      append_symbol(closing_, open.back().place, sequences);
    }
  }
  sequences.finish_sequence();
}

}  // namespace wortkern
