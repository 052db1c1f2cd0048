#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "wortkern/memory/nearest.hpp"
#include "wortkern/memory/value_codes.hpp"

namespace wortkern {

/// The exact distance from a query to points. A thread may use only one at a time.
class PointDistance {
 public:
  /// With the `codes` of all levels, it works out the distance to each group of values once.
  PointDistance(const Points& points, const Query& query, const std::deque<ValueCodes>& codes);

  /// Offers the point, unless it proves to be out of reach.
  void try_point(std::uint32_t point, Nearest& nearest);

 private:
  struct Known {
    std::uint64_t query = 0;
    double distance = 0;
  };
  struct Level {
    Metric metric;
    const ValueCodes* codes;
    std::size_t first_known;
  };

  const Points& points_;
  const Query& query_;
  std::vector<Level> levels_;
  Known* known_;
  std::uint64_t stamp_;
};

}  // namespace wortkern
