#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <utility>

namespace wortkern {

struct Agreement {
  std::size_t items = 0;
  double share = 0;  ///< of the items with the same label
  double kappa = 0;  ///< Cohen's; 1 where both always give one label
};

/// Each pair is the two labels of one item.
Agreement measure_agreement(std::span<const std::pair<std::string_view, std::string_view>> pairs);

}  // namespace wortkern
