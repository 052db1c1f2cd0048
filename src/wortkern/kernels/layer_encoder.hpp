#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/corpus/symbols.hpp"
#include "wortkern/kernels/forests.hpp"
#include "wortkern/kernels/layer.hpp"
#include "wortkern/kernels/sequences.hpp"
#include "wortkern/kernels/stemmer.hpp"

namespace wortkern {

/// Turns documents into the symbols of one layer. What one encoder has encoded is comparable.
class LayerEncoder {
 public:
  LayerEncoder(Layer layer, Matching matching);

  void append(const Corpus& corpus, Sequences& sequences);
  /// For tree layers only.
  void append(const Corpus& corpus, Forests& forests);
  /// Appends a phrase as a user would type it for this layer.
  void append(std::string_view phrase, Sequences& sequences);

  std::string spell(std::span<const Symbol> symbols) const;

 private:
  bool has_characters() const { return layer_ == Layer::kChars || matching_.spell_out; }
  std::string filtered(std::string text) const;
  Symbol word_symbol(std::string_view word);
  std::string_view spelling(Symbol symbol) const;
  std::vector<std::string_view> split_kept_words(std::string_view text) const;
  bool is_dropped(std::string_view form) const;
  void append_characters(std::span<const std::string_view> texts, Sequences& sequences);
  void append_symbol(Symbol symbol, Sequences& sequences);
  void append_words(std::span<const std::string_view> words, Sequences& sequences);
  void append_tree(const Annotation& annotation, const Sentence& sentence, std::vector<ForestNode>& nodes);
  void append_brackets(std::span<const ForestNode> nodes, Sequences& sequences);

  Layer layer_;
  Matching matching_;
  std::u32string removed_;
  std::optional<Stemmer> stemmer_;
  SymbolTable raw_words_;
  std::vector<Symbol> symbol_of_raw_word_{0};  ///< each word type is stemmed and filtered once; 0 if nothing is left
  SymbolTable words_;
  Symbol opening_;
  Symbol closing_;
  bool after_opening_ = false;
};

}  // namespace wortkern
