#include "wortkern/learn/lane_products.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wortkern/learn/lane_products.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wortkern::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kMachineLanes>;

Lanes multiply(const SparseRows::Row& row, const LaneColumn* columns) {
  constexpr std::size_t kLookAhead = 32;
  const Floats tag;
  Lanes sums;
  for (std::size_t lane = 0; lane < kMachineLanes; lane += hn::Lanes(tag)) {
    auto sum = hn::Zero(tag);
    std::size_t i = 0;
    const std::size_t last = row.columns.size() - 1;
    for (const SparseRows::Run run : row.runs) {
      auto part = hn::Zero(tag);
      for (const std::size_t end = i + run.length; i < end; ++i) {
        __builtin_prefetch(columns + row.columns[HWY_MIN(i + kLookAhead, last)]);
        part = hn::Add(part, hn::Load(tag, &columns[row.columns[i]].weight[lane]));
      }
      sum = hn::MulAdd(hn::Set(tag, run.value), part, sum);
    }
    for (const SparseRows::Entry entry : row.entries) {
      sum = hn::MulAdd(hn::Set(tag, entry.value), hn::Load(tag, &columns[entry.column].weight[lane]), sum);
    }
    hn::StoreU(sum, tag, &sums[lane]);
  }
  return sums;
}

Lanes square(const SparseRows::Row& row, const LaneColumn* columns) {
  const Floats tag;
  Lanes sums;
  for (std::size_t lane = 0; lane < kMachineLanes; lane += hn::Lanes(tag)) {
    auto sum = hn::Zero(tag);
    row.for_each([&](std::uint32_t column, float value) HWY_ATTR {
      sum = hn::MulAdd(hn::Set(tag, value * value), hn::Load(tag, &columns[column].scale[lane]), sum);
    });
    hn::StoreU(sum, tag, &sums[lane]);
  }
  return sums;
}

void add_row(const SparseRows::Row& row, const Lanes& step, LaneColumn* columns) {
  const Floats tag;
  for (std::size_t lane = 0; lane < kMachineLanes; lane += hn::Lanes(tag)) {
    const auto steps = hn::LoadU(tag, &step[lane]);
    const auto add = [&](LaneColumn& column, hn::Vec<Floats> factor) HWY_ATTR {
      const auto weight = hn::MulAdd(factor, hn::Load(tag, &column.scale[lane]), hn::Load(tag, &column.weight[lane]));
      hn::Store(weight, tag, &column.weight[lane]);
    };
    const std::uint32_t* column = row.columns.data();
    for (const SparseRows::Run run : row.runs) {
      const auto factor = hn::Mul(steps, hn::Set(tag, run.value));
      for (const std::uint32_t* end = column + run.length; column != end; ++column) add(columns[*column], factor);
    }
    for (const SparseRows::Entry entry : row.entries)
      add(columns[entry.column], hn::Mul(steps, hn::Set(tag, entry.value)));
  }
}

void count_row(const SparseRows::Row& row, const LaneColumn& counts, LaneColumn* columns) {
  const Floats tag;
  for (std::size_t lane = 0; lane < kMachineLanes; lane += hn::Lanes(tag)) {
    const auto first = hn::Load(tag, &counts.weight[lane]);
    const auto second = hn::Load(tag, &counts.scale[lane]);
    row.for_each([&](std::uint32_t i, float /*value*/) HWY_ATTR {
      hn::Store(hn::Add(first, hn::Load(tag, &columns[i].weight[lane])), tag, &columns[i].weight[lane]);
      hn::Store(hn::Add(second, hn::Load(tag, &columns[i].scale[lane])), tag, &columns[i].scale[lane]);
    });
  }
}

void add_products(std::span<const SparseRows::Entry> entries, const float* weights, std::span<float> sums) {
  constexpr std::size_t kLookAhead = 32;
  const Floats tag;
  for (std::size_t first = 0; first < sums.size(); first += hn::Lanes(tag)) {
    auto sum = hn::Zero(tag);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const float* ahead = weights + entries[HWY_MIN(i + kLookAhead, entries.size() - 1)].column * sums.size();
      __builtin_prefetch(ahead + first);
      __builtin_prefetch(ahead + sums.size() - 1);
      const auto weight = hn::LoadU(tag, weights + entries[i].column * sums.size() + first);
      sum = hn::MulAdd(hn::Set(tag, entries[i].value), weight, sum);
    }
    Lanes lanes{};
    hn::StoreU(sum, tag, lanes.data());
    for (std::size_t i = first; i < HWY_MIN(first + hn::Lanes(tag), sums.size()); ++i) sums[i] += lanes[i - first];
  }
}

}  // namespace wortkern::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wortkern {

HWY_EXPORT(multiply);
HWY_EXPORT(square);
HWY_EXPORT(add_row);
HWY_EXPORT(count_row);
HWY_EXPORT(add_products);

Lanes multiply(const SparseRows::Row& row, const LaneColumn* columns) {
  return HWY_DYNAMIC_DISPATCH(multiply)(row, columns);
}

Lanes square(const SparseRows::Row& row, const LaneColumn* columns) {
  return HWY_DYNAMIC_DISPATCH(square)(row, columns);
}

void add_row(const SparseRows::Row& row, const Lanes& step, LaneColumn* columns) {
  HWY_DYNAMIC_DISPATCH(add_row)(row, step, columns);
}

void count_row(const SparseRows::Row& row, const LaneColumn& counts, LaneColumn* columns) {
  HWY_DYNAMIC_DISPATCH(count_row)(row, counts, columns);
}

void add_products(std::span<const SparseRows::Entry> entries, const float* weights, std::span<float> sums) {
  HWY_DYNAMIC_DISPATCH(add_products)(entries, weights, sums);
}

}  // namespace wortkern
#endif
