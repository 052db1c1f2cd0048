#pragma once

#include <string_view>
#include <vector>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/kernels/layer.hpp"

// What each layer reads from the annotation.
namespace wortkern {

/// The token's symbol in a sequence layer, or its node in a dependency tree. "_" stands in for a missing value.
std::string_view token_label(Layer layer, const Annotation& annotation, const Token& token);

/// The documents that have text but lack the annotation that this layer needs.
std::vector<std::size_t> documents_without(Layer layer, const Corpus& corpus);

/// Whether any document has it.
bool has_layer(Layer layer, const Corpus& corpus);

/// Throws InputError if none has it.
void require_layer(Layer layer, const Corpus& corpus);

/// Whether the layer would only repeat another: `pos` where there are universal tags alone.
bool repeats_another(Layer layer, const Corpus& corpus);

}  // namespace wortkern
