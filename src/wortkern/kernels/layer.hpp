#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wortkern {

enum class Layer {
  // From the text alone.
  kChars,
  kTokens,
  kStems,
  // From the annotation, a symbol for each token.
  kLemmas,
  kPos,
  kUpos,
  kMorph,
  kRelations,
  kEntities,
  kFunctionWords,
  kSenses,
  // Dependency trees.
  kTree,
  kTreeRelations,
  kTreeTokens,
  kTreeLemmas,
  kTreeSenses,
  // Phrase trees.
  kPhrases,
  kPhraseShapes,
};

inline bool is_tree_layer(Layer layer) { return layer >= Layer::kTree; }
inline bool is_sense_layer(Layer layer) { return layer == Layer::kSenses || layer == Layer::kTreeSenses; }
inline bool is_phrase_layer(Layer layer) { return layer >= Layer::kPhrases; }

std::vector<Layer> all_layers();
std::string_view layer_name(Layer layer);
/// Throws UsageError.
Layer parse_layer(std::string_view name);

/// What is done to any layer before matching.
struct Matching {
  bool spell_out = false;  ///< --unit char
  bool fold_case = false;
  bool no_punctuation = false;
  std::string remove;    ///< characters to leave out
  std::string language;  ///< ISO 639 code, for stems
  std::string model;     ///< a file that annotates in place of the built-in model
  std::string encoding;  ///< of dictionary files
  std::string wordnet;   ///< as `WordNet::read` takes it
};

}  // namespace wortkern
