#pragma once

#include <algorithm>
#include <cstddef>

#include "wortkern/base/buffer.hpp"
#include "wortkern/base/threads.hpp"

namespace wortkern {

/// The numbers from `begin` up to, but without, `end`.
struct Range {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
  bool contains(std::size_t i) const { return i - begin < size(); }
  bool operator==(const Range&) const = default;
};

/// Row by row, zero at first. Rows are aligned and padded with zeros, so vector loops need no remainder.
template <class T>
class Matrix {
 public:
  static std::size_t padded(std::size_t columns) { return (columns + kPadding - 1) / kPadding * kPadding; }

  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns)
      : rows_(rows), columns_(columns), stride_(padded(columns)), values_(rows * stride_) {
    parallel_ranges(values_.size(), std::size_t{1} << 19U,
                    [&](std::size_t begin, std::size_t end) { std::fill_n(values_.data() + begin, end - begin, T{}); });
  }

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  std::size_t stride() const { return stride_; }
  T* operator[](std::size_t row) { return values_.data() + row * stride_; }
  const T* operator[](std::size_t row) const { return values_.data() + row * stride_; }

 private:
  static constexpr std::size_t kPadding = 64 / sizeof(T);

  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::size_t stride_ = 0;
  Buffer<T> values_;
};

}  // namespace wortkern
