#pragma once

#include <string>
#include <vector>

#include "wortkern/memory/memory.hpp"

namespace wortkern {

/// One section for each kind of weight.
std::string weights_text(const Memory& memory, bool with_chi_square);

/// The section of `weighting`, or all of a file without sections. A feature marked "Ignore" weighs 0.
std::vector<double> read_weights(const std::string& path, FeatureWeighting weighting, std::size_t feature_count);

}  // namespace wortkern
