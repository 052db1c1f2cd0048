#pragma once

#include <cstddef>

#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// How many tokens the corpus has, or will have at least once it is tokenized.
std::size_t least_tokens(const Corpus& corpus);

}  // namespace wortkern
