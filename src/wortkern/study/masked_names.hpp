#pragma once

#include <cstddef>

#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// Puts one word in place of each proper noun and each token of an entity, in the texts and in their annotation.
/// Returns how many there were. Offsets are lost.
std::size_t mask_names(Corpus& corpus);

}  // namespace wortkern
