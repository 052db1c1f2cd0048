#pragma once

#include <string>
#include <vector>

#include "wortkern/chain/chain.hpp"
#include "wortkern/chain/model_choice.hpp"
#include "wortkern/corpus/corpus.hpp"
#include "wortkern/kernels/layer.hpp"

namespace wortkern {

inline constexpr std::string_view kAnnotatedNote = "The texts were annotated automatically, by ";

/// What it takes to get this layer from plain text.
std::vector<Step> steps_for(Layer layer);

/// Annotates the corpora as far as the layers need; no layers means all, unless the first corpus brings annotation of
/// its own. That corpus alone decides the model. Returns its language, or the chosen one if no model was needed.
std::string annotate_for_layers(const std::vector<Corpus*>& corpora, const std::vector<Layer>& layers,
                                const Matching& matching, std::vector<std::string>& notes);

/// The same for one layer. Stems need a language, so for them it is guessed even where no model is needed.
std::string prepare_layer(const std::vector<Corpus*>& corpora, Layer layer, const Matching& matching,
                          std::vector<std::string>& notes);

/// Tells of the documents in which a kernel finds nothing.
std::string featureless_note(const Corpus& corpus, const std::vector<std::size_t>& documents);

}  // namespace wortkern
