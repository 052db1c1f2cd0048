#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "wortkern/base/matrix.hpp"

namespace wortkern {

/// A symmetric matrix, scaled like a normalized kernel: all of it, or the rows that were last used.
class KernelRows {
 public:
  /// Gives these rows, with all columns.
  using Compute = std::function<Matrix<float>(std::span<const std::uint32_t> rows)>;
  /// How likely a row is to be asked for soon; at most 0 if not at all.
  using Urgency = std::function<float(std::size_t row)>;

  explicit KernelRows(Matrix<float> whole);
  KernelRows(std::vector<float> diagonal, Compute compute, std::size_t memory);

  std::size_t size() const { return diagonal_.size(); }
  float diagonal(std::size_t i) const { return diagonal_[i]; }
  /// Only then may several threads use it.
  bool is_whole() const { return !compute_; }
  /// Only if `is_whole`.
  const Matrix<float>& whole() const { return rows_; }

  /// Padded like a row of a Matrix. The row of the call before stays valid too.
  const float* row(std::size_t i, const Urgency& urgency) { return is_whole() ? rows_[i] : cached_row(i, urgency); }

 private:
  const float* cached_row(std::size_t i, const Urgency& urgency);
  void fetch(std::size_t wanted, const Urgency& urgency);

  struct Slot {
    std::uint64_t last_use = 0;
    std::uint32_t row = 0;
  };

  Matrix<float> rows_;
  std::vector<float> diagonal_;
  Compute compute_;
  std::size_t batch_ = 0;
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> slot_of_row_;
  std::uint64_t clock_ = 0;
};

}  // namespace wortkern
