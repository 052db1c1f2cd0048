#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/base/buffer.hpp"
#include "wortkern/learn/kernel_rows.hpp"
#include "wortkern/learn/smo_scans.hpp"

namespace wortkern {

/// A support vector machine for two classes, one class or regression. The score of x is `bias()` plus the sum of
/// `coefficients()[i]` * k(i, x).
class SvmSolver {
 public:
  /// LIBSVM's.
  static constexpr float kTolerance = 1e-3F;

  /// To maximize targets·b - epsilon |b| - b·Kb / 2 over coefficients b that keep their sum.
  struct Problem {
    std::vector<double> targets;
    std::vector<double> lower;  ///< bounds at a cost of 1; where both are 0, the example is left out
    std::vector<double> upper;
    float epsilon = 0;
    std::vector<double> start;  ///< at a cost of 1, which is then the least; none means zeros
  };

  /// The solver refers to `kernel`.
  SvmSolver(KernelRows& kernel, Problem problem);
  /// For two classes. `weights[i]` is example i's class weight, negated for the second class; 0 leaves the example out.
  SvmSolver(KernelRows& kernel, const std::vector<double>& weights);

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
  double lower(std::size_t i) const { return cost_ * problem_.lower[i]; }
  double upper(std::size_t i) const { return cost_ * problem_.upper[i]; }
  double target(std::size_t i) const { return problem_.targets[i]; }
  /// A step ends at 0, where the slope of |b| turns.
  double room_to_rise(std::size_t i) const { return (coefficients_[i] < 0 ? 0 : upper(i)) - coefficients_[i]; }
  double room_to_fall(std::size_t i) const { return coefficients_[i] - (coefficients_[i] > 0 ? 0 : lower(i)); }

  KernelRows& kernel_;
  Problem problem_;
  std::vector<double> coefficients_;
  double cost_ = 0;
  Subset all_;
  float middle_ = 0;  ///< between the extreme gradients
  std::size_t steps_ = 0;
};

}  // namespace wortkern
