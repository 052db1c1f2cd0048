#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace wortkern {

/// What one group of texts holds.
struct GroupContent {
  struct Part {
    std::uint32_t label = 0;
    std::size_t size = 0;
  };
  std::vector<Part> parts;  ///< one for each class in it
  std::size_t size = 0;
};

/// One more than the highest of `numbers`.
std::size_t count_numbered(std::span<const std::uint32_t> numbers);

/// By group number. A number that no text has gets an empty entry.
std::vector<GroupContent> group_contents(std::span<const std::uint32_t> labels, std::span<const std::uint32_t> groups);

}  // namespace wortkern
