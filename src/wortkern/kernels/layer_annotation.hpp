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
                                const ModelChoice& choice, std::vector<std::string>& notes);

}  // namespace wortkern
