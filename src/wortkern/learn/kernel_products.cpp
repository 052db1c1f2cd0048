#include "wortkern/learn/kernel_products.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "wortkern/learn/matrix_product.hpp"

namespace wortkern {
namespace {

Vectors centred(Vectors vectors) {
  for (std::size_t row = 0; row < vectors.rows(); ++row) {
    const std::span values(vectors[row], vectors.columns());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    for (float& value : values) value = static_cast<float>(value - mean);
  }
  return vectors;
}

}  // namespace

double dot(const float* first, const float* second, std::size_t size) {
  return std::transform_reduce(first, first + size, second, 0.0, std::plus(), std::multiplies<double>());
}

Vectors KernelProducts::times_apart(const Vectors& vectors) const {
  Vectors product = times(vectors);
  for (std::size_t row = 0; row < product.rows(); ++row) {
    for (std::size_t i = 0; i < size(); ++i) {
      const float own = diagonal_[i] * vectors[row][i];
      const float rest = product[row][i] - own;
      product[row][i] = std::abs(rest) > 1e-5F * std::abs(own) ? rest : 0;  // else it is rounding alone
    }
  }
  return product;
}

Vectors KernelProducts::rows(std::span<const std::uint32_t> items) const {
  Vectors picks(items.size(), size());
  for (std::size_t i = 0; i < items.size(); ++i) picks[i][items[i]] = 1;
  return times(picks);
}

std::vector<float> KernelProducts::row_sums() const {
  Vectors ones(1, size());
  std::fill_n(ones[0], size(), 1.0F);
  const Vectors sums = times(ones);
  return {sums[0], sums[0] + size()};
}

MatrixProducts::MatrixProducts(Matrix<float> symmetric) : matrix_(std::move(symmetric)) {
  for (std::size_t i = 0; i < matrix_.rows(); ++i) diagonal_.push_back(std::exchange(matrix_[i][i], 0));
}

Vectors MatrixProducts::times_apart(const Vectors& vectors) const { return multiply(vectors, matrix_); }

Vectors MatrixProducts::times(const Vectors& vectors) const {
  Vectors product = times_apart(vectors);
  for (std::size_t row = 0; row < product.rows(); ++row) {
    for (std::size_t i = 0; i < size(); ++i) product[row][i] += diagonal_[i] * vectors[row][i];
  }
  return product;
}

bool MatrixProducts::has_negative_values() const {
  const float noise = -1e-6F * std::ranges::max(diagonal_);
  for (std::size_t row = 0; row < size(); ++row) {
    unsigned count = 0;
    for (std::size_t column = 0; column < row; ++column) count += matrix_[row][column] < noise ? 1 : 0;
    if (count > 0) return true;
  }
  return false;
}

CentredProducts::CentredProducts(const KernelProducts& kernel) : kernel_(kernel) {
  const std::vector<float> sums = kernel.row_sums();
  const auto count = static_cast<double>(sums.size());
  const double mean = std::accumulate(sums.begin(), sums.end(), 0.0) / (count * count);
  double trace = 0;
  for (std::size_t i = 0; i < sums.size(); ++i) {
    diagonal_.push_back(static_cast<float>(kernel.diagonal()[i] - 2 * sums[i] / count + mean));
    total_variance_ += diagonal_.back();
    trace += kernel.diagonal()[i];
  }
  if (total_variance_ <= 2e-6 * trace) total_variance_ = 0;
}

Vectors CentredProducts::times(const Vectors& vectors) const { return centred(kernel_.times(centred(vectors))); }

PointProducts::PointProducts(Matrix<float> points) : points_(std::move(points)), transposed_(transposed(points_)) {
  for (std::size_t i = 0; i < points_.rows(); ++i)
    diagonal_.push_back(static_cast<float>(dot(points_[i], points_[i], points_.columns())));
}

Vectors PointProducts::times(const Vectors& vectors) const { return multiply(multiply(vectors, points_), transposed_); }

}  // namespace wortkern
