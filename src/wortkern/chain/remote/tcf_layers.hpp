#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// A set of the layers that services read and add.
using TcfLayers = unsigned;

namespace tcf_layer {
inline constexpr TcfLayers kText = 1;
inline constexpr TcfLayers kTokens = 2;
inline constexpr TcfLayers kSentences = 4;
inline constexpr TcfLayers kTags = 8;
inline constexpr TcfLayers kLemmas = 16;
inline constexpr TcfLayers kMorphology = 32;
inline constexpr TcfLayers kDependencies = 64;
inline constexpr TcfLayers kPhrases = 128;
inline constexpr TcfLayers kEntities = 256;
inline constexpr TcfLayers kAll = 511;
inline constexpr TcfLayers kSegments = kText | kTokens | kSentences;
}  // namespace tcf_layer

/// By its name in a service list or in TCF, in any letter case; 0 if it is unknown.
TcfLayers tcf_layer_named(std::string_view name);
/// As a service list calls them.
std::vector<std::string> tcf_layer_names(TcfLayers layers);

/// Those that at least some sentences have.
TcfLayers tcf_layers_in(const Corpus& corpus);

/// UPOS may come from the morphology layer, where it must not hide a gap in POStags. So if an answer's POStags are
/// missing or of another tag set, this drops the UPOS of each token that they leave out.
void drop_upos_without_tag(Annotation& answer, TcfLayers layers);

/// Those of `wanted` that do not cover the sentence. Punctuation needs only tags. A lack of entities or morphology
/// cannot be told.
TcfLayers lacking_layers(const Annotation& annotation, const Sentence& sentence, TcfLayers wanted);

}  // namespace wortkern
