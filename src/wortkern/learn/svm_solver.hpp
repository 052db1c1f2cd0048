#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/base/buffer.hpp"
#include "wortkern/learn/kernel_rows.hpp"
#include "wortkern/learn/smo_scans.hpp"

namespace wortkern {

/// A soft-margin SVM for two classes. The score of x is `bias()` plus the sum of `coefficients()[i]` * k(i, x).
class SvmSolver {
 public:
  /// LIBSVM's.
  static constexpr float kTolerance = 1e-3F;

  /// `weights[i]` is example i's class weight, negated for the second class; 0 leaves the example out.
  /// The solver refers to `kernel`.
  SvmSolver(KernelRows& kernel, std::vector<double> weights);

  /// Starts from the last solution, so costs must come in rising order.
  void solve(double cost, float tolerance = kTolerance);

  std::span<const double> coefficients() const { return coefficients_; }
  double bias() const;
  /// The score of any example, left out or not, without the bias.
  double sum(std::size_t i) const { return target(i) - all_.gradient[i]; }

 private:
  /// All examples, or those that still move, side by side.
  struct Subset {
    explicit Subset(std::vector<std::uint32_t> examples);
    SmoArrays arrays() {
      return {gradient.size(), gradient.data(), rise_barrier.data(), fall_barrier.data(), diagonal.data()};
    }

    std::vector<std::uint32_t> members;
    Buffer<float> gradient;
    Buffer<float> rise_barrier;
    Buffer<float> fall_barrier;
    Buffer<float> diagonal;
    std::vector<const float*> rows;  ///< null until first used
    Buffer<float> storage;           ///< of the rows; it never moves
  };

  void raise_cost(double cost);
  void optimize(Subset& subset, float tolerance);
  bool optimize_moving(Subset& subset, float lowest, float highest, float tolerance);
  const float* row(Subset& subset, std::size_t i);
  void set_coefficient(Subset& subset, std::size_t i, double value);
  double lower(std::size_t i) const { return weights_[i] < 0 ? cost_ * weights_[i] : 0; }
  double upper(std::size_t i) const { return weights_[i] > 0 ? cost_ * weights_[i] : 0; }
  double target(std::size_t i) const { return weights_[i] > 0 ? 1 : -1; }

  KernelRows& kernel_;
  std::vector<double> weights_;
  std::vector<double> coefficients_;
  double cost_ = 0;
  Subset all_;
  float middle_ = 0;  ///< between the extreme gradients
  std::size_t steps_ = 0;
};

}  // namespace wortkern
