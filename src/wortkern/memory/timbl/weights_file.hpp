#pragma once

#include <string>
#include <vector>

#include "wortkern/memory/memory.hpp"

namespace wortkern {

/// All kinds of weights, as -W writes them.
std::string weights_text(const Memory& memory);

/// The section of `weighting`, or all of a file without sections. A feature marked "Ignore" weighs 0.
std::vector<double> read_weights(const std::string& path, FeatureWeighting weighting, std::size_t feature_count);

}  // namespace wortkern
