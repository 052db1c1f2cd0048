#pragma once

#include <array>
#include <cstddef>

#include "wortkern/learn/sparse_rows.hpp"

// A row against several linear machines at once. Fetching a column costs the same for one machine as for eight.
namespace wortkern {

inline constexpr std::size_t kMachineLanes = 8;
using Lanes = std::array<float, kMachineLanes>;

/// One cache line.
struct alignas(64) LaneColumn {
  Lanes weight;
  Lanes scale;  ///< the column's weight in the machine's kernel
};

/// The sum of value * weight.
Lanes multiply(const SparseRows::Row& row, const LaneColumn* columns);

/// The sum of value² * scale.
Lanes square(const SparseRows::Row& row, const LaneColumn* columns);

/// weight += step * value * scale
void add_row(const SparseRows::Row& row, const Lanes& step, LaneColumn* columns);

/// Adds both halves of `counts` to each of the row's columns, whatever its value.
void count_row(const SparseRows::Row& row, const LaneColumn& counts, LaneColumn* columns);

/// Adds each entry's value times its column's weights to `sums`. `weights` has as many for each column as there are
/// sums, and kMachineLanes spare values at its end.
void add_products(std::span<const SparseRows::Entry> entries, const float* weights, std::span<float> sums);

}  // namespace wortkern
