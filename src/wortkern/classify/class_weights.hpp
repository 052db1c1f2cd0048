#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wortkern {

/// Each class's weight, from "balanced" (inverse to its size), from "spam=3,ham=1", or 1 from "". Throws UsageError.
std::vector<double> parse_class_weights(std::string_view text, const std::vector<std::string>& names,
                                        std::span<const std::uint32_t> labels);

/// Each example's weight.
std::vector<double> example_weights(std::span<const double> class_weights, std::span<const std::uint32_t> labels);

}  // namespace wortkern
