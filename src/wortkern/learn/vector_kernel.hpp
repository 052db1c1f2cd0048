#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/base/matrix.hpp"

namespace wortkern {

/// x·y, (x·y + 1)^D, exp(-S |x - y|²) and exp(-S |x - y|), as in kernlab.
struct VectorKernel {
  enum class Kind : std::uint8_t { kLinear, kPolynomial, kGaussian, kLaplacian };

  Kind kind = Kind::kGaussian;
  double parameter = 0;  ///< D or S; an S of 0 is still to be fitted
};

bool names_vector_kernel(std::string_view text);
/// Reads "gaussian:0.5", and whatever else `to_string` writes. Throws UsageError.
VectorKernel parse_vector_kernel(std::string_view text);
std::string to_string(const VectorKernel& kernel);

/// A vector kernel with all that it has taken from the training points.
struct FittedKernel {
  /// An open S becomes such that the median pair of different points has the value 1/e. If `scale`, each column gets
  /// the mean 0 and the standard deviation 1.
  static FittedKernel fit(VectorKernel kernel, const Matrix<double>& points, bool scale);

  /// Takes points as they were read, one in each row. Throws InputError if a value is out of range.
  Matrix<float> between(const Matrix<double>& rows, const Matrix<double>& columns) const;
  /// Each point's value with itself.
  std::vector<double> diagonal(const Matrix<double>& points) const;

  VectorKernel kernel;
  std::vector<double> means;
  std::vector<double> factors;
};

}  // namespace wortkern
