// Sequential minimal optimization with second-order working sets (Fan, Chen and Lin 2005), to LIBSVM's tolerance.
// It maximizes y·b - b·Kb / 2 over signed coefficients b that sum to 0: each step raises one and lowers another, and
// costs two vectorized passes over the examples.
#include "wortkern/learn/svm_solver.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>

#include "wortkern/learn/smo_scans.hpp"

namespace wortkern {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kTolerance = 1e-3F;
constexpr std::size_t kMostSteps = 100'000'000;

}  // namespace

SvmSolver::SvmSolver(const Matrix<float>& gram, std::vector<double> weights)
    : gram_(gram),
      weights_(std::move(weights)),
      coefficients_(weights_.size()),
      gradient_(gram.stride(), 0),
      rise_barrier_(gram.stride(), -kInfinity),
      fall_barrier_(gram.stride(), kInfinity),
      diagonal_(gram.stride(), 0) {
  for (std::size_t i = 0; i < weights_.size(); ++i) {
    gradient_[i] = static_cast<float>(target(i));
    diagonal_[i] = gram[i][i];
  }
}

void SvmSolver::set_coefficient(std::size_t i, double value) {
  // Rounding must not leave a coefficient a hair inside its bounds.
  const double slack = 1e-12 * (upper(i) - lower(i));
  const bool at_upper = value >= upper(i) - slack;
  const bool at_lower = value <= lower(i) + slack;
  coefficients_[i] = at_upper ? upper(i) : (at_lower ? lower(i) : value);
  rise_barrier_[i] = at_upper ? -kInfinity : 0;
  fall_barrier_[i] = at_lower ? kInfinity : 0;
}

// Stretches the last solution by the factor that is best within the wider bounds.
void SvmSolver::raise_cost(double cost) {
  double linear = 0;
  double quadratic = 0;
  for (std::size_t i = 0; i < weights_.size(); ++i) {
    linear += coefficients_[i] * target(i);
    quadratic += coefficients_[i] * (target(i) - gradient_[i]);
  }
  const double factor = quadratic > 0 ? std::clamp(linear / quadratic, 1.0, cost / cost_) : 1;
  cost_ = cost;
  for (std::size_t i = 0; i < weights_.size(); ++i) {
    set_coefficient(i, factor * coefficients_[i]);
    gradient_[i] = static_cast<float>(target(i) - factor * (target(i) - gradient_[i]));
  }
}

void SvmSolver::solve(double cost) {
  raise_cost(cost);
  const SmoArrays arrays{gradient_.size(), gradient_.data(), rise_barrier_.data(), fall_barrier_.data(),
                         diagonal_.data()};
  SmoChoice riser = update_and_choose_riser(arrays, gram_[0], gram_[0], 0);
  for (std::size_t steps = 0; steps < kMostSteps; ++steps) {
    if (riser.gradient == -kInfinity) return;
    const std::size_t i = riser.index;
    const auto [j, lowest] = choose_faller(arrays, riser, gram_[i]);
    if (riser.gradient - lowest < kTolerance) return;
    const double curvature = std::max(diagonal_[i] + diagonal_[j] - 2 * gram_[i][j], kLeastCurvature);
    const double step =
        std::min({(gradient_[i] - gradient_[j]) / curvature, upper(i) - coefficients_[i], coefficients_[j] - lower(j)});
    set_coefficient(i, coefficients_[i] + step);
    set_coefficient(j, coefficients_[j] - step);
    riser = update_and_choose_riser(arrays, gram_[i], gram_[j], static_cast<float>(step));
  }
  throw std::runtime_error("the SVM does not converge; try a smaller C");
}

double SvmSolver::bias() const {
  double free_sum = 0;
  std::size_t free_count = 0;
  float highest = -kInfinity;
  float lowest = kInfinity;
  for (std::size_t i = 0; i < weights_.size(); ++i) {
    highest = std::max(highest, gradient_[i] + rise_barrier_[i]);
    lowest = std::min(lowest, gradient_[i] + fall_barrier_[i]);
    if (rise_barrier_[i] == 0 && fall_barrier_[i] == 0) {
      free_sum += gradient_[i];
      ++free_count;
    }
  }
  if (free_count > 0) return free_sum / static_cast<double>(free_count);
  // With one class only, one of the two is infinite, and the other is that class's sign.
  if (std::isinf(highest) || std::isinf(lowest)) return highest > 0 ? 1 : -1;
  return (highest + lowest) / 2;
}

}  // namespace wortkern
