#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace wortkern {

/// For each text, whether one on another side is nearly the same: case and spacing aside, four fifths of their runs of
/// five bytes are shared. It takes linear time, and misses about one in a hundred pairs that are just so alike.
std::vector<bool> has_near_duplicate(std::span<const std::string_view> texts, std::span<const std::uint32_t> sides);

}  // namespace wortkern
