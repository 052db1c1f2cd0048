#pragma once

#include <cstddef>
#include <cstdint>

// The network's arithmetic in single precision. Widths are multiples of 16.
namespace wortkern {

inline constexpr std::size_t padded_width(std::size_t width) { return (width + 15) / 16 * 16; }

/// A view into a matrix that is stored row by row.
template <class T>
struct View {
  T* data;
  std::size_t stride;

  T* operator[](std::size_t row) const { return data + row * stride; }
  View from(std::size_t row, std::size_t column = 0) const { return {data + row * stride + column, stride}; }
  operator View<const T>() const { return {data, stride}; }
};

template <class T>
View(T*, std::size_t) -> View<T>;

struct ProductSize {
  std::size_t rows;
  std::size_t inner;
  std::size_t width;
};

/// c += a b
void add_product(ProductSize size, View<const float> a, View<const float> b, View<float> c);
/// c += aᵀ b
void add_transposed_product(ProductSize size, View<const float> a, View<const float> b, View<float> c);

void transpose(std::size_t rows, std::size_t columns, View<const float> from, View<float> to);

/// The place of the first largest value. It may read up to the padded width.
std::size_t arg_max(const float* values, std::size_t count);

/// Replaces scores by probabilities, and the padding after them by zeros.
void softmax(float* values, std::size_t count);

}  // namespace wortkern
