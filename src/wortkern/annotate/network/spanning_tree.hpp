#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "wortkern/annotate/network/vector_math.hpp"

namespace wortkern {

/// The heads of the best tree with one root; arcs may cross. `scores[dependent][head]` has padded rows, and a word that
/// is its own head is the root.
std::vector<std::int32_t> best_tree(std::size_t size, View<const float> scores);

}  // namespace wortkern
