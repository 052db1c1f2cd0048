#include "wortkern/kernels/layer_encoder.hpp"

#include <algorithm>
#include <utility>

#include "wortkern/base/threads.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/word_boundaries.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kTextsPerTask = 16;

}  // namespace

LayerEncoder::LayerEncoder(Layer layer, Matching matching)
    : layer_(layer),
      matching_(std::move(matching)),
      removed_(to_code_points(matching_.fold_case ? fold_case(matching_.remove) : to_nfc(matching_.remove))) {
  if (layer == Layer::kStems) stemmer_.emplace(matching_.language);
}

void LayerEncoder::append(const Corpus& corpus, Sequences& sequences) {
  std::vector<std::string_view> texts;
  texts.reserve(corpus.documents.size());
  for (const Document& document : corpus.documents) texts.emplace_back(document.text);
  append_texts(texts, sequences);
}

void LayerEncoder::append(std::string_view phrase, Sequences& sequences) { append_texts({&phrase, 1}, sequences); }

std::string LayerEncoder::spell(std::span<const Symbol> symbols) const {
  std::string text;
  for (const Symbol symbol : symbols) {
    if (has_characters()) {
      append_utf8(text, symbol);
    } else {
      if (!text.empty()) text += ' ';
      text += words_[symbol];
    }
  }
  return text;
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

Symbol LayerEncoder::word_symbol(std::string_view word) {
  const Symbol raw = raw_words_.intern(word);
  if (raw == symbol_of_raw_word_.size()) {
    const bool dropped = matching_.no_punctuation && std::ranges::all_of(to_code_points(word), is_punctuation);
    std::string form = dropped ? "" : filtered(to_nfc(word));
    symbol_of_raw_word_.push_back(words_.intern(stemmer_ ? stemmer_->stem(form) : form));
  }
  return symbol_of_raw_word_[raw];
}

void LayerEncoder::append_texts(std::span<const std::string_view> texts, Sequences& sequences) {
  if (layer_ != Layer::kChars) {
    std::vector<std::vector<std::string_view>> words(texts.size());
    parallel_ranges(texts.size(), kTextsPerTask, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) words[i] = split_words(texts[i]);
    });
    for (const auto& text : words) append_words(text, sequences);
    return;
  }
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

void LayerEncoder::append_words(std::span<const std::string_view> words, Sequences& sequences) {
  for (const std::string_view word : words) {
    const Symbol symbol = word_symbol(word);
    if (symbol == 0) continue;
    if (!matching_.spell_out) {
      sequences.symbols.push_back(symbol);
      continue;
    }
    if (sequences.symbols.size() > sequences.starts.back()) sequences.symbols.push_back(' ');
    for (const char32_t code_point : to_code_points(words_[symbol])) sequences.symbols.push_back(code_point);
  }
  sequences.finish_sequence();
}

}  // namespace wortkern
