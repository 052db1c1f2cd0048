#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "wortkern/base/buffer.hpp"
#include "wortkern/corpus/symbols.hpp"

namespace wortkern {

/// The subsequence kernel between one text and several others, which lie side by side in vector lanes.
class SubsequenceLanes {
 public:
  static constexpr std::size_t kLanes = 16;

  SubsequenceLanes(std::size_t length, double decay) : length_(length), decay_(decay) {}

  /// At most kLanes; the work is that for the longest.
  void assign(std::span<const std::span<const Symbol>> texts);

  /// Only gaps are decayed: the kernel is this times the decay to the power of twice the length.
  std::array<double, kLanes> compare(std::span<const Symbol> text);

 private:
  std::size_t length_;
  double decay_;
  Buffer<double> symbols_;  ///< by position and lane; -1 past a text's end
  Buffer<double> sums_;
};

}  // namespace wortkern
