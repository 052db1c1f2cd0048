#include "wortkern/metrics/groups.hpp"

#include <algorithm>

namespace wortkern {

std::size_t count_numbered(std::span<const std::uint32_t> numbers) {
  return numbers.empty() ? 0 : std::size_t{std::ranges::max(numbers)} + 1;
}

std::vector<GroupContent> group_contents(std::span<const std::uint32_t> labels, std::span<const std::uint32_t> groups) {
  std::vector<GroupContent> contents(count_numbered(groups));
  for (std::size_t text = 0; text < labels.size(); ++text) {
    GroupContent& group = contents[groups[text]];
    auto part = std::ranges::find(group.parts, labels[text], &GroupContent::Part::label);
    if (part == group.parts.end()) part = group.parts.insert(part, {labels[text], 0});
    ++part->size;
    ++group.size;
  }
  return contents;
}

}  // namespace wortkern
