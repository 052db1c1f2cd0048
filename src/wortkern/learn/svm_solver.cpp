// Sequential minimal optimization with second-order working sets (Fan, Chen and Lin 2005).
// Regression has one signed coefficient an example, not two. Each step raises one and lowers another, and
// costs two vectorized passes over the examples. Kernels of few features, such as bags of tags, take very many steps
// among the same few examples, so these are then gathered into a small problem of their own.
#include "wortkern/learn/svm_solver.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "wortkern/base/interruption.hpp"

namespace wortkern {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr std::size_t kMostSteps = 1'000'000'000;
constexpr std::size_t kLargestSubset = 2048;
constexpr std::size_t kSmallestToShrink = 96;

std::vector<std::uint32_t> first_numbers(std::size_t count) {
  std::vector<std::uint32_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

SvmSolver::Problem two_classes(const std::vector<double>& weights) {
  SvmSolver::Problem problem;
  for (const double weight : weights) {
    problem.targets.push_back(weight > 0 ? 1 : -1);
    problem.lower.push_back(std::min(weight, 0.0));
    problem.upper.push_back(std::max(weight, 0.0));
  }
  return problem;
}

}  // namespace

SvmSolver::Subset::Subset(std::vector<std::uint32_t> examples)
    : members(std::move(examples)),
      gradient(Matrix<float>::padded(members.size()), 0),
      rise_barrier(gradient.size(), -kInfinity),
      fall_barrier(gradient.size(), kInfinity),
      diagonal(gradient.size(), 0) {}

SvmSolver::SvmSolver(KernelRows& kernel, const std::vector<double>& weights)
    : SvmSolver(kernel, two_classes(weights)) {}

SvmSolver::SvmSolver(KernelRows& kernel, Problem problem)
    : kernel_(kernel), problem_(std::move(problem)), coefficients_(kernel.size()), all_(first_numbers(kernel.size())) {
  std::vector<double> gradient = problem_.targets;
  const std::vector<double>& start = problem_.start;
  for (std::size_t i = 0; i < start.size(); ++i) {
    if (start[i] == 0) continue;
    cost_ = 1;
    coefficients_[i] = start[i];
    const float* values = kernel.row(i, [&](std::size_t k) { return k > i && start[k] != 0 ? 1.0F : 0.0F; });
    for (std::size_t k = 0; k < gradient.size(); ++k) gradient[k] -= coefficients_[i] * values[k];
  }
  for (std::size_t i = 0; i < gradient.size(); ++i) {
    all_.gradient[i] = static_cast<float>(gradient[i]);
    all_.diagonal[i] = kernel.diagonal(i);
  }
}

void SvmSolver::set_coefficient(Subset& subset, std::size_t i, double value) {
  const std::size_t example = subset.members[i];
  // Rounding must not leave a coefficient a hair inside its bounds.
  const double slack = 1e-12 * (upper(example) - lower(example));
  const bool at_upper = value >= upper(example) - slack;
  const bool at_lower = value <= lower(example) + slack;
  coefficients_[example] = at_upper ? upper(example) : (at_lower ? lower(example) : value);
  if (std::abs(value) <= slack) coefficients_[example] = 0;
  // Between the bounds, a barrier is the slope of -epsilon |b| on that side.
  const float epsilon = problem_.epsilon;
  subset.rise_barrier[i] = at_upper ? -kInfinity : (coefficients_[example] < 0 ? epsilon : -epsilon);
  subset.fall_barrier[i] = at_lower ? kInfinity : (coefficients_[example] > 0 ? -epsilon : epsilon);
}

const float* SvmSolver::row(Subset& subset, std::size_t i) {
  if (&subset != &all_ && subset.rows[i] != nullptr) return subset.rows[i];
  const float* whole = kernel_.row(subset.members[i], [this](std::size_t k) {
    return std::max(all_.gradient[k] + all_.rise_barrier[k] - middle_,
                    middle_ - all_.gradient[k] - all_.fall_barrier[k]);
  });
  if (&subset == &all_) return whole;
  subset.storage.resize(subset.storage.size() + subset.gradient.size());
  float* gathered = subset.storage.data() + subset.storage.size() - subset.gradient.size();
  float* end = std::ranges::transform(subset.members, gathered, [&](std::uint32_t k) { return whole[k]; }).out;
  std::fill(end, gathered + subset.gradient.size(), 0);
  return subset.rows[i] = gathered;
}

// Stretches the last solution by the factor that is best within the wider bounds.
void SvmSolver::raise_cost(double cost) {
  double linear = 0;
  double quadratic = 0;
  for (std::size_t i = 0; i < coefficients_.size(); ++i) {
    linear += coefficients_[i] * target(i) - problem_.epsilon * std::abs(coefficients_[i]);
    quadratic += coefficients_[i] * sum(i);
  }
  const double factor = quadratic > 0 ? std::clamp(linear / quadratic, 1.0, cost / cost_) : 1;
  cost_ = cost;
  for (std::size_t i = 0; i < coefficients_.size(); ++i) {
    set_coefficient(all_, i, factor * coefficients_[i]);
    all_.gradient[i] = static_cast<float>(target(i) - factor * sum(i));
  }
}

void SvmSolver::solve(double cost, float tolerance) {
  raise_cost(cost);
  optimize(all_, tolerance);
}

void SvmSolver::optimize(Subset& subset, float tolerance) {
  const SmoArrays arrays = subset.arrays();
  const auto choose_riser = [&] { return update_and_choose_riser(arrays, arrays.diagonal, arrays.diagonal, 0); };
  std::size_t patience = subset.members.size() / 2;
  for (SmoChoice riser = choose_riser(); riser.gradient != -kInfinity;) {
    if (++steps_ == kMostSteps) throw std::runtime_error("the SVM does not converge; try a smaller C");
    if (steps_ % 1024 == 0) Interruption::check();
    const std::size_t i = riser.index;
    const float* risen = row(subset, i);
    const auto [j, lowest] = choose_faller(arrays, riser, risen);
    if (riser.gradient - lowest < tolerance) return;
    middle_ = (riser.gradient + lowest) / 2;
    if (patience-- == 0) {
      patience = subset.members.size() / 16 + 8;
      if (optimize_moving(subset, lowest, riser.gradient, tolerance)) {
        riser = choose_riser();
        continue;
      }
    }
    const std::size_t first = subset.members[i];
    const std::size_t second = subset.members[j];
    const double curvature = std::max(arrays.diagonal[i] + arrays.diagonal[j] - 2 * risen[j], kLeastCurvature);
    const double slope = riser.gradient - (arrays.gradient[j] + arrays.fall_barrier[j]);
    const double step = std::min({slope / curvature, room_to_rise(first), room_to_fall(second)});
    set_coefficient(subset, i, coefficients_[first] + step);
    set_coefficient(subset, j, coefficients_[second] - step);
    riser = update_and_choose_riser(arrays, risen, row(subset, j), static_cast<float>(step));
  }
}

// An example at a bound whose gradient lies beyond the extremes is in no pair that can gain (Joachims 1999).
bool SvmSolver::optimize_moving(Subset& subset, float lowest, float highest, float tolerance) {
  if (subset.members.size() < kSmallestToShrink) return false;
  std::vector<std::uint32_t> places;
  std::vector<std::uint32_t> examples;
  for (std::uint32_t i = 0; i < subset.members.size(); ++i) {
    if (subset.gradient[i] + subset.rise_barrier[i] < lowest && subset.gradient[i] + subset.fall_barrier[i] > highest)
      continue;
    places.push_back(i);
    examples.push_back(subset.members[i]);
  }
  if (places.size() > std::min(subset.members.size() / 3, kLargestSubset)) return false;

  Subset moving(std::move(examples));
  moving.rows.resize(places.size());
  moving.storage.reserve(places.size() * moving.gradient.size());
  std::vector<double> before(places.size());
  for (std::size_t k = 0; k < places.size(); ++k) {
    before[k] = coefficients_[moving.members[k]];
    moving.gradient[k] = subset.gradient[places[k]];
    moving.diagonal[k] = subset.diagonal[places[k]];
    set_coefficient(moving, k, before[k]);
  }
  optimize(moving, std::max(tolerance, (highest - lowest) / 8));
  const Buffer<float> zeros(subset.gradient.size(), 0);
  for (std::size_t k = 0; k < places.size(); ++k) {
    const double after = coefficients_[moving.members[k]];
    if (after == before[k]) continue;
    set_coefficient(subset, places[k], after);
    update_and_choose_riser(subset.arrays(), row(subset, places[k]), zeros.data(),
                            static_cast<float>(after - before[k]));
  }
  return true;
}

double SvmSolver::bias() const {
  double free_sum = 0;
  std::size_t free_count = 0;
  float highest = -kInfinity;
  float lowest = kInfinity;
  for (std::size_t i = 0; i < coefficients_.size(); ++i) {
    highest = std::max(highest, all_.gradient[i] + all_.rise_barrier[i]);
    lowest = std::min(lowest, all_.gradient[i] + all_.fall_barrier[i]);
    if (all_.rise_barrier[i] == all_.fall_barrier[i]) {
      free_sum += all_.gradient[i] + all_.rise_barrier[i];
      ++free_count;
    }
  }
  if (free_count > 0) return free_sum / static_cast<double>(free_count);
  // With one class only, one of the two is infinite, and the other is that class's sign.
  if (std::isinf(highest) || std::isinf(lowest)) return highest > 0 ? 1 : -1;
  return (highest + lowest) / 2;
}

}  // namespace wortkern
