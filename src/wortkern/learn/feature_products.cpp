// K v = Φ W (Φᵀ v). Φ is kept by rows and by columns, so that both steps only gather, and threads share no sums.
#include "wortkern/learn/feature_products.hpp"

#include <algorithm>
#include <numeric>

#include "wortkern/learn/lane_products.hpp"

namespace wortkern {
namespace {

/// Both sides hold `width` values for each place, side by side.
template <class Rows>
Buffer<float> gather(const Rows& rows, const Buffer<float>& values, std::size_t width) {
  Buffer<float> sums(rows.size() * width + kMachineLanes, 0);
  parallel_ranges(rows.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) add_products(rows[i], values.data(), {&sums[i * width], width});
  });
  return sums;
}

}  // namespace

FeatureProducts::FeatureProducts(const SparseRows& rows) {
  by_item_.starts.push_back(0);
  for (const SparseRows::Row& row : rows.rows)
    by_item_.starts.push_back(by_item_.starts.back() + row.columns.size() + row.entries.size());
  by_item_.entries.reserve(by_item_.starts.back());
  by_feature_.starts.assign(rows.weights.size() + 1, 0);
  for (const SparseRows::Row& row : rows.rows) {
    double square = 0;
    row.for_each([&](std::uint32_t column, float value) {
      by_item_.entries.push_back({column, value});
      ++by_feature_.starts[column];
      square += value * value * rows.weights[column];
    });
    diagonal_.push_back(static_cast<float>(square));
  }
  std::partial_sum(by_feature_.starts.begin(), by_feature_.starts.end(), by_feature_.starts.begin());
  by_feature_.entries.resize(by_item_.entries.size());
  for (std::uint32_t item = rows.size(); item-- > 0;) {
    for (const auto [column, value] : by_item_[item])
      by_feature_.entries[--by_feature_.starts[column]] = {item, value * rows.weights[column]};
  }
}

template <class Rows>
Vectors FeatureProducts::product(const Rows& rows, const Vectors& vectors) const {
  constexpr std::size_t kAtOnce = 2 * kMachineLanes;  // a cache line
  Vectors result(vectors.rows(), rows.size());
  for (std::size_t first = 0; first < vectors.rows(); first += kAtOnce) {
    const std::size_t width = std::min(kAtOnce, vectors.rows() - first);
    Buffer<float> values(size() * width + kMachineLanes, 0);
    for (std::size_t i = 0; i < size(); ++i) {
      for (std::size_t lane = 0; lane < width; ++lane) values[i * width + lane] = vectors[first + lane][i];
    }
    values = gather(rows, gather(by_feature_, values, width), width);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (std::size_t lane = 0; lane < width; ++lane) result[first + lane][i] = values[i * width + lane];
    }
  }
  return result;
}

Vectors FeatureProducts::times(const Vectors& vectors) const { return product(by_item_, vectors); }

Vectors FeatureProducts::times_for(std::span<const Buffer<Entry>> others, const Vectors& vectors) const {
  return product(others, vectors);
}

}  // namespace wortkern
