#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "wortkern/kernels/kernel.hpp"

namespace wortkern {

/// The weight that a substring kernel gives to each length.
class LengthWeights {
 public:
  explicit LengthWeights(const Kernel& kernel);

  /// Only lengths from `shortest` to `longest` have weight.
  std::size_t shortest() const { return shortest_; }
  std::size_t longest() const { return longest_; }

  /// The sum over the lengths above `above`, up to and with `up_to`, which is no smaller.
  double sum(std::size_t above, std::size_t up_to) const {
    if (shape_ == Shape::kFlat) {
      return static_cast<int>(std::clamp(up_to, shortest_ - 1, longest_) - std::clamp(above, shortest_ - 1, longest_));
    }
    const std::size_t count = up_to - above;
    if (shape_ == Shape::kRising) return 0.5 * static_cast<int>(count) * static_cast<unsigned>(above + up_to + 1);
    return (above < powers_.size() ? powers_[above] : power(above)) *
           (count < series_.size() ? series_[count] : series(count));
  }

 private:
  enum class Shape { kFlat, kRising, kFalling };

  double power(std::size_t length) const;
  double series(std::size_t count) const;

  Shape shape_ = Shape::kFlat;
  std::size_t shortest_ = 1;
  std::size_t longest_;
  double base_;
  std::vector<double> powers_;
  std::vector<double> series_;
};

}  // namespace wortkern
