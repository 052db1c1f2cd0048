#pragma once

#include <cstddef>
#include <vector>

#include "wortkern/kernels/layer.hpp"
#include "wortkern/study/design.hpp"
#include "wortkern/study/patterns/pattern.hpp"

namespace wortkern {

/// Class by class: the significant ones first, those of one group last, and otherwise by weight.
std::vector<Pattern> find_patterns(const StudyDesign& design, Layer layer, const Matching& matching,
                                   std::size_t memory);

/// Class by class, by log-likelihood.
std::vector<Keyword> find_keywords(const StudyDesign& design, const Matching& matching);

}  // namespace wortkern
