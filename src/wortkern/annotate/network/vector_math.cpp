// The matrices are small and come in many shapes, so products run straight from where they lie, in tiles that fill the
// registers. A BLAS would copy them first, and its sums would depend on its threads.
#include "wortkern/annotate/network/vector_math.hpp"

#include <algorithm>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wortkern/annotate/network/vector_math.cpp"
#include <hwy/foreach_target.h>
// Highway's other headers must follow that one.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wortkern::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 16>;
constexpr std::size_t kLanes = hn::MaxLanes(Tag());
constexpr std::size_t kTileRows = kLanes == 16 ? 8 : 4;
constexpr float kLowest = std::numeric_limits<float>::lowest();

/// Item (row, k) is at `data[row * row_step + k * inner_step]`.
struct Left {
  const float* data;
  std::size_t row_step;
  std::size_t inner_step;
};

template <std::size_t kRows, std::size_t kVectors>
void add_tile(std::size_t inner, Left a, View<const float> b, View<float> c) {
  const Tag tag;
  hn::Vec<Tag> sums[kRows][kVectors];
#pragma GCC unroll 24
  for (std::size_t i = 0; i < kRows * kVectors; ++i)
    sums[i / kVectors][i % kVectors] = hn::LoadU(tag, c[i / kVectors] + i % kVectors * kLanes);
  for (std::size_t k = 0; k < inner; ++k, a.data += a.inner_step, b.data += b.stride) {
    hn::Vec<Tag> right[kVectors];
    for (std::size_t v = 0; v < kVectors; ++v) right[v] = hn::LoadU(tag, b.data + v * kLanes);
#pragma GCC unroll 8
    for (std::size_t row = 0; row < kRows; ++row) {
      const auto left = hn::Set(tag, a.data[row * a.row_step]);
      for (std::size_t v = 0; v < kVectors; ++v) sums[row][v] = hn::MulAdd(left, right[v], sums[row][v]);
    }
  }
#pragma GCC unroll 24
  for (std::size_t i = 0; i < kRows * kVectors; ++i)
    hn::StoreU(sums[i / kVectors][i % kVectors], tag, c[i / kVectors] + i % kVectors * kLanes);
}

template <std::size_t kRows, std::size_t kVectors>
void add_strip(std::size_t rows, std::size_t inner, Left a, View<const float> b, View<float> c) {
  for (; rows >= kRows; rows -= kRows, a.data += kRows * a.row_step, c = c.from(kRows))
    add_tile<kRows, kVectors>(inner, a, b, c);
  if constexpr (kRows > 1) add_strip<kRows / 2, kVectors>(rows, inner, a, b, c);
}

}  // namespace

void add_any_product(ProductSize size, const float* a, std::size_t row_step, std::size_t inner_step,
                     View<const float> b, View<float> c) {
  constexpr std::size_t kInnerStep = 128;  // keeps a strip of b in the first cache
  for (std::size_t k = 0; k < size.inner; k += kInnerStep) {
    const std::size_t inner = std::min(kInnerStep, size.inner - k);
    for (std::size_t column = 0; column < size.width; column += 3 * kLanes) {
      const std::size_t vectors = (size.width - column) / kLanes;
      const auto strip =
          vectors >= 3 ? add_strip<kTileRows, 3> : (vectors == 2 ? add_strip<kTileRows, 2> : add_strip<kTileRows, 1>);
      strip(size.rows, inner, {a + k * inner_step, row_step, inner_step}, b.from(k, column), c.from(0, column));
    }
  }
}

std::size_t arg_max(const float* values, std::size_t count) {
  const Tag tag;
  auto largest = hn::Set(tag, kLowest);
  for (std::size_t i = 0; i < count; i += kLanes) {
    largest = hn::IfThenElse(hn::FirstN(tag, count - i), hn::Max(largest, hn::LoadU(tag, values + i)), largest);
  }
  largest = hn::MaxOfLanes(tag, largest);
  for (std::size_t i = 0; i < count; i += kLanes) {
    const auto lane = hn::FindFirstTrue(tag, hn::Eq(largest, hn::LoadU(tag, values + i)));
    if (lane >= 0) return std::min(i + lane, count - 1);
  }
  return 0;
}

void softmax(float* values, std::size_t count) {
  const Tag tag;
  const auto largest = hn::Set(tag, values[arg_max(values, count)]);
  auto sum = hn::Zero(tag);
  for (std::size_t i = 0; i < padded_width(count); i += kLanes) {
    // The floor keeps gradients clear of denormal numbers, which are slow.
    const auto exponent =
        hn::Max(hn::Min(hn::Sub(hn::LoadU(tag, values + i), largest), hn::Zero(tag)), hn::Set(tag, -30));
    const auto share = hn::IfThenElseZero(hn::FirstN(tag, count - std::min(i, count)), hn::Exp(tag, exponent));
    hn::StoreU(share, tag, values + i);
    sum = hn::Add(sum, share);
  }
  sum = hn::SumOfLanes(tag, sum);
  for (std::size_t i = 0; i < count; i += kLanes) hn::StoreU(hn::Div(hn::LoadU(tag, values + i), sum), tag, values + i);
}

}  // namespace wortkern::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wortkern {

HWY_EXPORT(add_any_product);
HWY_EXPORT(arg_max);
HWY_EXPORT(softmax);

void add_product(ProductSize size, View<const float> a, View<const float> b, View<float> c) {
  HWY_DYNAMIC_DISPATCH(add_any_product)(size, a.data, a.stride, 1, b, c);
}

void add_transposed_product(ProductSize size, View<const float> a, View<const float> b, View<float> c) {
  HWY_DYNAMIC_DISPATCH(add_any_product)(size, a.data, 1, a.stride, b, c);
}

void transpose(std::size_t rows, std::size_t columns, View<const float> from, View<float> to) {
  for (std::size_t first = 0; first < rows; first += 16) {
    for (std::size_t column = 0; column < columns; ++column) {
      for (std::size_t row = first; row < std::min(rows, first + 16); ++row) to[column][row] = from[row][column];
    }
  }
}

std::size_t arg_max(const float* values, std::size_t count) { return HWY_DYNAMIC_DISPATCH(arg_max)(values, count); }

void softmax(float* values, std::size_t count) { HWY_DYNAMIC_DISPATCH(softmax)(values, count); }

}  // namespace wortkern
#endif
