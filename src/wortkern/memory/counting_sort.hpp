#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace wortkern {

/// Sorts `items` stably by `keys[item]`, which is below `key_count`.
template <class Keys>
void counting_sort(std::vector<std::uint32_t>& items, const Keys& keys, std::size_t key_count) {
  std::vector<std::uint32_t> next(key_count + 1);
  for (const std::uint32_t item : items) ++next[keys[item] + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<std::uint32_t> sorted(items.size());
  for (const std::uint32_t item : items) sorted[next[keys[item]]++] = item;
  items.swap(sorted);
}

}  // namespace wortkern
