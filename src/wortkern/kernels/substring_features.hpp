#pragma once

#include "wortkern/kernels/count_weights.hpp"
#include "wortkern/kernels/features.hpp"
#include "wortkern/kernels/length_weights.hpp"
#include "wortkern/kernels/substring_index.hpp"

namespace wortkern {

/// The features of a kernel that weighs substrings by length. The streams refer to the index.
FeatureStreams substring_features(const SubstringIndex& index, const LengthWeights& lengths,
                                  const CountWeights& counts);

}  // namespace wortkern
