#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "wortkern/base/matrix.hpp"

namespace wortkern {

/// Several vectors with a value for each item, one in each row.
using Vectors = Matrix<float>;

/// A kernel among some items, known through its products with vectors, so that its matrix need not exist.
class KernelProducts {
 public:
  virtual ~KernelProducts() = default;

  std::size_t size() const { return diagonal_.size(); }
  std::span<const float> diagonal() const { return diagonal_; }

  /// The kernel's matrix times each vector. The sums do not depend on the number of threads.
  virtual Vectors times(const Vectors& vectors) const = 0;
  /// The same with 0 on the diagonal.
  virtual Vectors times_apart(const Vectors& vectors) const;
  virtual bool has_negative_values() const { return false; }

  Vectors rows(std::span<const std::uint32_t> items) const;
  std::vector<float> row_sums() const;

 protected:
  std::vector<float> diagonal_;
};

class MatrixProducts final : public KernelProducts {
 public:
  explicit MatrixProducts(Matrix<float> symmetric);

  /// Zeros in the vectors cost nothing.
  Vectors times(const Vectors& vectors) const override;
  bool has_negative_values() const override;
  Vectors times_apart(const Vectors& vectors) const override;

 private:
  Matrix<float> matrix_;  ///< without its diagonal, beside which tiny values would be lost
};

/// The kernel after the items' mean is moved to the origin. It refers to `kernel`.
class CentredProducts final : public KernelProducts {
 public:
  explicit CentredProducts(const KernelProducts& kernel);

  Vectors times(const Vectors& vectors) const override;
  bool has_negative_values() const override { return true; }
  /// The sum of the diagonal; 0 if it is lost in rounding, as where all items are equal.
  double total_variance() const { return total_variance_; }

 private:
  const KernelProducts& kernel_;
  double total_variance_ = 0;
};

/// The dot products of points, one in each row.
class PointProducts final : public KernelProducts {
 public:
  explicit PointProducts(Matrix<float> points);

  Vectors times(const Vectors& vectors) const override;
  bool has_negative_values() const override { return true; }

 private:
  Matrix<float> points_;
  Matrix<float> transposed_;
};

double dot(const float* first, const float* second, std::size_t size);

}  // namespace wortkern
