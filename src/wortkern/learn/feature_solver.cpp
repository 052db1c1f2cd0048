// Dual coordinate descent (Ho and Lin 2012). The coefficients must keep their sum, which a multiplier and a penalty see
// to. With that sum fixed, centring the examples changes no solution, and it removes the one direction that all texts
// share, along which single coordinates would crawl.
#include "wortkern/learn/feature_solver.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "wortkern/base/interruption.hpp"
#include "wortkern/base/random.hpp"

namespace wortkern {
namespace {

constexpr double kPenalty = 0.02;
constexpr std::size_t kMostPasses = 300;
/// An example that has not moved rests for so many passes.
constexpr std::size_t kRest = 4;

}  // namespace

double square_of(const SparseRows& rows, std::size_t i) {
  double square = 0;
  rows[i].for_each([&](std::uint32_t column, float value) { square += value * value * rows.weights[column]; });
  return square;
}

FeatureSolver::FeatureSolver(const SparseRows& rows, SvmSolver::Problem problem)
    : rows_(rows), problem_(std::move(problem)), coefficients_(rows.size()), weights_(rows.weights.size()) {
  const auto count = static_cast<double>(rows.size());
  for (const SparseRows::Row& row : rows.rows)
    row.for_each([&](std::uint32_t column, float value) { weights_[column] += value * rows.weights[column] / count; });
  for (std::size_t i = 0; i < rows.size(); ++i) mean_square_ += means_.emplace_back(sum(i)) / count;
  for (std::size_t i = 0; i < rows.size(); ++i)
    curvatures_.push_back(square_of(rows, i) - 2 * means_[i] + mean_square_ + kPenalty);
  std::ranges::fill(weights_, 0);
  for (std::size_t i = 0; i < problem_.start.size(); ++i) move(i, problem_.start[i]);
  wanted_total_ = total_;
  multiplier_ = -wanted_total_ * mean_square_;
}

double FeatureSolver::sum(std::size_t i) const {
  double sum = 0;
  rows_[i].for_each([&](std::uint32_t column, float value) { sum += value * weights_[column]; });
  return sum;
}

void FeatureSolver::move(std::size_t i, double step) {
  if (step == 0) return;
  rows_[i].for_each(
      [&](std::uint32_t column, float value) { weights_[column] += step * value * rows_.weights[column]; });
  coefficients_[i] += step;
  total_ += step;
  with_mean_ += step * means_[i];
}

double FeatureSolver::improve(std::size_t i, double cost) {
  const double excess = total_ - wanted_total_;
  const double slope = sum(i) + bias() - problem_.targets[i] + excess * (kPenalty - means_[i]);
  const double free = coefficients_[i] - slope / curvatures_[i];
  const double shrunk = std::copysign(std::max(std::abs(free) - problem_.epsilon / curvatures_[i], 0.0), free);
  const double wanted = std::clamp(shrunk, cost * problem_.lower[i], cost * problem_.upper[i]);
  const double step = wanted - coefficients_[i];
  move(i, step);
  coefficients_[i] = wanted;
  return std::abs(step) * curvatures_[i];
}

void FeatureSolver::solve(double cost, float tolerance) {
  std::vector<std::uint32_t> order;
  for (std::uint32_t i = 0; i < rows_.size(); ++i) {
    if (problem_.lower[i] < problem_.upper[i]) order.push_back(i);
  }
  Random random(1);
  std::vector<std::uint8_t> rests(rows_.size());
  for (std::size_t pass = 0; pass < kMostPasses; ++pass) {
    Interruption::check();
    random.shuffle(order);
    const bool sees_all = pass % kRest == 0;
    double squares = 0;
    double moved = 0;
    for (const std::uint32_t i : order) {
      if (!sees_all && rests[i] != 0) continue;
      const double error = improve(i, cost);
      rests[i] = error == 0 ? 1 : 0;
      squares += error * error;
      moved += error > 0 ? 1 : 0;
    }
    const double correction = kPenalty * (total_ - wanted_total_);
    multiplier_ += correction;
    if (sees_all && squares <= moved * tolerance * tolerance && std::abs(correction) < tolerance / 10) return;
  }
}

}  // namespace wortkern
