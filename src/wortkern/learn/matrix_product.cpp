// Each row of the product is a weighted sum of rows of the right factor. These are read once, a band at a time, and
// serve all rows of the left factor while they are in the cache.
#include "wortkern/learn/matrix_product.hpp"

#include <algorithm>
#include <span>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wortkern/learn/matrix_product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wortkern::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void add_weighted_rows(std::span<const float* const> rows, const float* weights, Range columns, float* sums) {
  const hn::CappedTag<float, 16> tag;
  const std::size_t lanes = hn::Lanes(tag);
  std::size_t at = columns.begin;
  for (; at + 4 * lanes <= columns.end; at += 4 * lanes) {
    auto a = hn::Zero(tag);
    auto b = a;
    auto c = a;
    auto d = a;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const auto weight = hn::Set(tag, weights[i]);
      a = hn::MulAdd(weight, hn::Load(tag, rows[i] + at), a);
      b = hn::MulAdd(weight, hn::Load(tag, rows[i] + at + lanes), b);
      c = hn::MulAdd(weight, hn::Load(tag, rows[i] + at + 2 * lanes), c);
      d = hn::MulAdd(weight, hn::Load(tag, rows[i] + at + 3 * lanes), d);
    }
    float* sum = sums + at;
    for (const auto part : {a, b, c, d}) {
      hn::Store(hn::Add(part, hn::Load(tag, sum)), tag, sum);
      sum += lanes;
    }
  }
  for (; at < columns.end; at += lanes) {
    auto part = hn::Zero(tag);
    for (std::size_t i = 0; i < rows.size(); ++i)
      part = hn::MulAdd(hn::Set(tag, weights[i]), hn::Load(tag, rows[i] + at), part);
    hn::Store(hn::Add(part, hn::Load(tag, sums + at)), tag, sums + at);
  }
}

}  // namespace wortkern::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wortkern {

HWY_EXPORT(add_weighted_rows);

Matrix<float> multiply(const Matrix<float>& left, const Matrix<float>& right) {
  constexpr std::size_t kBand = 16;
  constexpr std::size_t kWidestStrip = 4096;
  constexpr std::size_t kRowsAtOnce = 64;
  Matrix<float> product(left.rows(), right.columns());
  const std::size_t width = product.stride();
  const std::size_t strips = std::max((width + kWidestStrip - 1) / kWidestStrip, std::min(thread_count(), width / 256));
  const std::size_t strip = Matrix<float>::padded(width / std::max<std::size_t>(strips, 1) + 1);

  parallel_for(strips * ((left.rows() + kRowsAtOnce - 1) / kRowsAtOnce), [&](std::size_t task) {
    const Range columns{task % strips * strip, std::min(width, (task % strips + 1) * strip)};
    const std::size_t first_row = task / strips * kRowsAtOnce;
    const float* rows[kBand];
    float weights[kBand];
    for (std::size_t band = 0; band < right.rows(); band += kBand) {
      for (std::size_t row = first_row; row < std::min(left.rows(), first_row + kRowsAtOnce); ++row) {
        std::size_t count = 0;
        for (std::size_t i = band; i < std::min(right.rows(), band + kBand); ++i) {
          rows[count] = right[i];
          weights[count] = left[row][i];
          count += left[row][i] != 0 ? 1 : 0;
        }
        if (count > 0) HWY_DYNAMIC_DISPATCH(add_weighted_rows)({rows, count}, weights, columns, product[row]);
      }
    }
  });
  return product;
}

Matrix<float> transposed(const Matrix<float>& matrix) {
  Matrix<float> result(matrix.columns(), matrix.rows());
  parallel_ranges(matrix.rows(), 1024, [&](std::size_t begin, std::size_t end) {
    for (std::size_t column = 0; column < matrix.columns(); ++column) {
      for (std::size_t row = begin; row < end; ++row) result[column][row] = matrix[row][column];
    }
  });
  return result;
}

}  // namespace wortkern
#endif
