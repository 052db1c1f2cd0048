#pragma once

#include <cstddef>
#include <vector>

#include "wortkern/kernels/layer.hpp"
#include "wortkern/study/design.hpp"
#include "wortkern/study/patterns/pattern.hpp"

namespace wortkern {

/// Class by class: by weight; after them those that could be chance even in a single test, and last those of one group.
std::vector<Pattern> find_patterns(const StudyDesign& design, Layer layer, const Matching& matching,
                                   std::size_t memory);

/// Class by class, by log-likelihood.
std::vector<Keyword> find_keywords(const StudyDesign& design, const Matching& matching);

}  // namespace wortkern
