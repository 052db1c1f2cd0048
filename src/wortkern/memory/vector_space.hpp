#pragma once

#include <vector>

#include "wortkern/memory/nearest.hpp"

namespace wortkern {

/// Cosine and dot product, which allow no bounds by feature.
class VectorSpace {
 public:
  static constexpr std::size_t kBlock = 8;

  VectorSpace(const Points& points, const std::vector<const Feature*>& levels);
  void search(const Query& query, Nearest& nearest) const;

 private:
  std::size_t width_;
  /// Blocks of points; in each, one feature after the other.
  std::vector<double> numbers_;
};

}  // namespace wortkern
