// Dual coordinate descent (Hsieh et al. 2008), at the cost of two passes over an example's features a step.
//
// That method has no free bias, as a bias ties the alphas together: signed, they must sum to 0. The method of
// multipliers brings it back, so the solution is that of the kernel solver. Under this constraint, moving all examples
// alike changes nothing, and so they are centred, which removes the direction that slows the descent most.
#include "wortkern/learn/linear_solver.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "wortkern/base/interruption.hpp"
#include "wortkern/learn/column_scales.hpp"

namespace wortkern {
namespace {

/// The penalty on the alphas' sum.
constexpr float kStiffness = 0.1F;
constexpr float kInfinity = std::numeric_limits<float>::infinity();

}  // namespace

LinearSolver::LinearSolver(const SparseRows& rows, const Task& task, std::span<const Machine> machines, bool supervised)
    : rows_(rows),
      squared_loss_(supervised),
      random_(task.seed),
      columns_(scaled_columns(rows, task, machines, supervised)),
      examples_(rows.size(), Example{}) {
  for (std::uint32_t i = 0; i < rows.size(); ++i) {
    for (std::size_t lane = 0; lane < machines.size(); ++lane) {
      examples_[i].weight[lane] = static_cast<float>(machines[lane].signed_weight(task, i));
    }
    if (examples_[i].weight != Lanes{}) used_.push_back(i);
  }
  centre();
}

// Any point near the middle will do, so a sample's mean serves.
void LinearSolver::centre() {
  constexpr std::size_t kSample = 1000;
  random_.shuffle(used_);
  const auto sample = std::span(used_).first(std::min(used_.size(), kSample));
  Lanes share;
  share.fill(1.0F / static_cast<float>(sample.size()));
  for (const std::uint32_t i : sample) add_row(rows_[i], share, columns_.data());
  for (const std::uint32_t i : used_) {
    examples_[i].with_mean = multiply(rows_[i], columns_.data());
    examples_[i].curvature = square(rows_[i], columns_.data());
  }
  for (LaneColumn& column : columns_) column.weight = {};
  for (std::size_t lane = 0; lane < kMachineLanes; ++lane) {
    for (const std::uint32_t i : sample) mean_square_[lane] += share[lane] * examples_[i].with_mean[lane];
  }
  for (const std::uint32_t i : used_) {
    for (std::size_t lane = 0; lane < kMachineLanes; ++lane) {
      examples_[i].curvature[lane] +=
          static_cast<float>(mean_square_[lane]) - 2 * examples_[i].with_mean[lane] + kStiffness;
    }
  }
}

Lanes LinearSolver::scores(std::size_t example) const {
  Lanes scores = multiply(rows_[example], columns_.data());
  for (std::size_t lane = 0; lane < kMachineLanes; ++lane) scores[lane] += bias(lane);
  return scores;
}

bool LinearSolver::improve(std::size_t i, float cost, float slack, Violations& violations) {
  Example& example = examples_[i];
  const Lanes uncentred = scores(i);
  bool can_rest = true;
  Lanes step{};
  for (std::size_t lane = 0; lane < kMachineLanes; ++lane) {
    if (example.weight[lane] == 0) continue;
    const float sign = std::copysign(1.0F, example.weight[lane]);
    const float own_cost = cost * std::abs(example.weight[lane]);
    const float ridge = squared_loss_ ? 0.5F / own_cost : 0;
    const float upper = squared_loss_ ? kInfinity : own_cost;
    const float alpha = example.alpha[lane];
    const double score = uncentred[lane] + balance_[lane] * (mean_square_[lane] - example.with_mean[lane]);
    const float gradient = sign * static_cast<float>(score) - 1 + ridge * alpha;
    const bool is_held = gradient > 0 ? alpha == 0 : alpha == upper;
    can_rest = can_rest && is_held && std::abs(gradient) > slack;
    if (is_held) continue;
    violations.largest = std::max(violations.largest, std::abs(gradient));
    violations.squares[lane] += gradient * gradient;
    ++violations.count[lane];
    example.alpha[lane] = std::clamp(alpha - gradient / (example.curvature[lane] + ridge), 0.0F, upper);
    step[lane] = sign * (example.alpha[lane] - alpha);
    balance_[lane] += step[lane];
    bias_[lane] += kStiffness * step[lane];
    with_mean_[lane] += step[lane] * example.with_mean[lane];
  }
  if (step != Lanes{}) add_row(rows_[i], step, columns_.data());
  return can_rest;
}

void LinearSolver::solve(double cost, float tolerance, std::size_t most_passes) {
  std::vector<std::uint32_t> active = used_;
  float slack = kInfinity;
  float wake_at = 1;
  float drift = 0;  // of the bias, since all examples were last seen
  std::size_t work = 0;
  while (work < most_passes * used_.size()) {
    Interruption::check();
    const bool sees_all = active.size() == used_.size();
    work += active.size() + 1;
    random_.shuffle(active);
    Violations violations;
    std::size_t kept = 0;
    for (std::size_t k = 0; k < active.size(); ++k) {
      if (k + 2 < active.size()) {
        __builtin_prefetch(&rows_[active[k + 2]]);
        __builtin_prefetch(rows_[active[k + 1]].columns.data());
        __builtin_prefetch(rows_[active[k + 1]].runs.data());
        __builtin_prefetch(rows_[active[k + 1]].entries.data());
        __builtin_prefetch(&examples_[active[k + 1]].alpha);
        __builtin_prefetch(&examples_[active[k + 1]].with_mean);
      }
      if (!improve(active[k], static_cast<float>(cost), slack, violations)) active[kept++] = active[k];
    }
    active.resize(kept);
    float violation = 0;
    float bias_step = 0;
    for (std::size_t lane = 0; lane < kMachineLanes; ++lane) {
      bias_[lane] += kStiffness * balance_[lane];
      bias_step = std::max(bias_step, kStiffness * static_cast<float>(std::abs(balance_[lane])));
      violation = std::max(
          {violation, bias_step, std::sqrt(violations.squares[lane] / std::max(violations.count[lane], 1.0F))});
    }
    if (violation < tolerance && sees_all) break;
    slack = violations.largest + 2 * bias_step;
    drift += bias_step;
    // Resting examples are looked at again once the rest has come ten times as close, or the bias has moved far.
    if (violation < std::max(wake_at / 10, tolerance) || drift > std::max(slack, 4 * tolerance)) {
      active = used_;
      wake_at = std::min(wake_at, violation);
      drift = 0;
    }
  }
}

}  // namespace wortkern
