#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/base/binary.hpp"
#include "wortkern/base/matrix.hpp"
#include "wortkern/learn/regression.hpp"

namespace wortkern {

/// How unsure a Gaussian process is.
struct Uncertainty {
  /// The standard deviation of each new example's target. `block` has its kernel values with the training examples in
  /// a row, and `diagonal` those with itself.
  std::vector<double> deviations(const Matrix<float>& block, std::span<const double> diagonal) const;

  void save(BinaryWriter& writer) const;
  static Uncertainty load(BinaryReader& reader);

  double noise = 0;
  double amplitude = 1;              ///< a factor on all variances
  std::vector<std::uint32_t> order;  ///< of the examples in the factor
  Matrix<float> inverse_factor;      ///< of the Cholesky factor of the kernel plus the noise
};

struct GaussianProcess {
  Regression regression;
  Uncertainty uncertainty;
};

/// With a prior mean of 0, and the best of the falling variances `noises`. If `calibrates`, the amplitude makes the
/// mean variance of held-out examples their mean squared error. Throws InputError if the noise is too small.
GaussianProcess train_gaussian_process(const Matrix<float>& kernel, const Task& task, std::span<const double> targets,
                                       std::span<const double> noises, bool calibrates);

}  // namespace wortkern
