#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "wortkern/base/buffer.hpp"
#include "wortkern/base/matrix.hpp"

namespace wortkern {

/// A soft-margin SVM for two classes. The score of x is `bias()` plus the sum of `coefficients()[i]` * k(i, x).
class SvmSolver {
 public:
  /// `weights[i]` is example i's class weight, negated for the second class; 0 leaves the example out.
  /// The solver refers to `gram`, which must be symmetric and scaled like a normalized kernel.
  SvmSolver(const Matrix<float>& gram, std::vector<double> weights);

  /// Starts from the last solution, so costs must come in rising order.
  void solve(double cost);

  std::span<const double> coefficients() const { return coefficients_; }
  double bias() const;

 private:
  void raise_cost(double cost);
  void set_coefficient(std::size_t i, double value);
  double lower(std::size_t i) const { return weights_[i] < 0 ? cost_ * weights_[i] : 0; }
  double upper(std::size_t i) const { return weights_[i] > 0 ? cost_ * weights_[i] : 0; }
  double target(std::size_t i) const { return weights_[i] > 0 ? 1 : -1; }

  const Matrix<float>& gram_;
  std::vector<double> weights_;
  std::vector<double> coefficients_;
  double cost_ = 0;
  Buffer<float> gradient_;
  Buffer<float> rise_barrier_;
  Buffer<float> fall_barrier_;
  Buffer<float> diagonal_;
};

}  // namespace wortkern
