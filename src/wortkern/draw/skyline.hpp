#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <limits>
#include <map>

namespace wortkern {

/// Stacks stretches of a line on top of each other, in amortized logarithmic time each.
class Skyline {
 public:
  /// Puts [from, to) on the lowest level above all that it overlaps, and returns that level, from 1.
  std::size_t stack(double from, double to) {
    const auto last = levels_.emplace(to, std::prev(levels_.upper_bound(to))->second).first;
    const auto first = levels_.emplace(from, std::prev(levels_.upper_bound(from))->second).first;
    std::size_t level = 0;
    for (auto step = first; step != last; ++step) level = std::max(level, step->second);
    levels_.erase(first, last);
    return levels_[from] = level + 1;
  }

 private:
  std::map<double, std::size_t> levels_{{std::numeric_limits<double>::lowest(), 0}};  ///< each up to the next key
};

}  // namespace wortkern
