#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/base/binary.hpp"
#include "wortkern/corpus/corpus.hpp"
#include "wortkern/corpus/symbols.hpp"
#include "wortkern/kernels/forests.hpp"
#include "wortkern/kernels/layer.hpp"
#include "wortkern/kernels/sequences.hpp"
#include "wortkern/kernels/stemmer.hpp"

namespace wortkern {

struct EncodedLayer {
  Sequences sequences;
  Forests forests;  ///< empty unless it is a tree layer that is not spelled out
};

/// Turns documents into the symbols of one layer. What one encoder has encoded is comparable.
class LayerEncoder {
 public:
  LayerEncoder(Layer layer, Matching matching);

  void append(const Corpus& corpus, EncodedLayer& encoded);
  /// Appends a phrase as a user would type it for this layer.
  void append(std::string_view phrase, Sequences& sequences);

  std::string spell(std::span<const Symbol> symbols) const;
  bool has_characters() const { return layer_ == Layer::kChars || matching_.spell_out; }
  /// For each symbol of the document's sequence, the bytes of its text that it stands for; empty if they are unknown.
  std::vector<Span> places(const Corpus& corpus, const Document& document);

  /// The vocabulary, so that texts of later runs are comparable too. Only a new encoder can load it.
  void save(BinaryWriter& writer) const;
  void load(BinaryReader& reader);

 private:
  struct Word {
    std::string_view label;
    Span place;
  };

  std::string filtered(std::string text) const;
  Symbol word_symbol(std::string_view word);
  std::string_view spelling(Symbol symbol) const;
  std::vector<Word> split_kept_words(std::string_view text) const;
  std::vector<Word> words_of(const Corpus& corpus, const Document& document) const;
  bool is_dropped(std::string_view form) const;
  void append_characters(std::span<const std::string_view> texts, Sequences& sequences);
  void append_symbol(Symbol symbol, Span place, Sequences& sequences);
  void append_words(std::span<const Word> words, Sequences& sequences);
  void append_trees(const Corpus& corpus, const Document& document, std::vector<ForestNode>& nodes);
  void append_tree(const Annotation& annotation, const Sentence& sentence, std::string_view text,
                   std::vector<ForestNode>& nodes);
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
  std::optional<std::vector<Span>> places_;  ///< while `places` runs
};

}  // namespace wortkern
