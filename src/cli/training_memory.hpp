#pragma once

#include <cstddef>

#include "wortkern/annotate/train_model.hpp"
#include "wortkern/taggers/tagger_model.hpp"

// Each throws InputError if the training cannot fit. The bounds lie well below what the most repetitive treebank takes.
namespace wortkern {

/// For learning from the first so many `words`.
void require_tagger_memory(const Corpus& treebank, TagColumn column, std::size_t words, const TaggerOptions& options,
                           std::size_t memory);

void require_model_memory(const ModelRecipe& recipe, std::size_t memory);

}  // namespace wortkern
