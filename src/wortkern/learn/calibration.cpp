// Temperature scaling (Guo et al. 2017) by Newton's method, with Platt's softened targets: they keep the factor finite
// where no example is wrong.
#include "wortkern/learn/calibration.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace wortkern {
namespace {

using Pair = std::array<double, 2>;

/// Returns the logarithm of the sum that it divided by.
double softmax(std::span<double> values) {
  const double top = std::ranges::max(values);
  double sum = 0;
  for (double& value : values) sum += value = std::exp(value - top);
  for (double& value : values) value /= sum;
  return top + std::log(sum);
}

struct Fit {
  Pair factors{};
  double loss = 0;
  Pair gradient{};
  Pair curvature{1e-9, 1e-9};
  double mixed_curvature = 0;
};

Fit evaluate(const std::vector<const Scores*>& sources, const Task& task, std::span<const std::size_t> examples,
             Pair factors) {
  const double doubt = 2.0 / static_cast<double>(examples.size() + 4);
  Fit fit{factors};
  std::vector<Pair> scores(task.classes);
  std::vector<double> shares(task.classes);
  for (const std::size_t i : examples) {
    for (std::size_t c = 0; c < task.classes; ++c) {
      scores[c] = {sources[0]->of(i, c), sources.size() > 1 ? sources[1]->of(i, c) : 0};
      shares[c] = factors[0] * scores[c][0] + factors[1] * scores[c][1];
    }
    const double weight = task.weights[i] / static_cast<double>(examples.size());
    fit.loss += weight * softmax(shares);
    Pair mean{};
    for (std::size_t c = 0; c < task.classes; ++c) {
      const double target = c == task.labels[i] ? 1 - doubt : doubt / static_cast<double>(task.classes - 1);
      for (const int s : {0, 1}) {
        mean[s] += shares[c] * scores[c][s];
        fit.loss -= weight * target * factors[s] * scores[c][s];
        fit.gradient[s] += weight * (shares[c] - target) * scores[c][s];
        fit.curvature[s] += weight * shares[c] * scores[c][s] * scores[c][s];
      }
      fit.mixed_curvature += weight * shares[c] * scores[c][0] * scores[c][1];
    }
    for (const int s : {0, 1}) fit.curvature[s] -= weight * mean[s] * mean[s];
    fit.mixed_curvature -= weight * mean[0] * mean[1];
  }
  return fit;
}

Pair newton_step(const Fit& fit) {
  const auto is_held = [&](int s) { return fit.factors[s] == 0 && fit.gradient[s] >= 0; };
  const double mixed = is_held(0) || is_held(1) ? 0 : fit.mixed_curvature;
  const double determinant = 1.000001 * fit.curvature[0] * fit.curvature[1] - mixed * mixed;
  return {(mixed * fit.gradient[1] - fit.curvature[1] * fit.gradient[0]) / determinant,
          (mixed * fit.gradient[0] - fit.curvature[0] * fit.gradient[1]) / determinant};
}

}  // namespace

Calibration calibrate(const std::vector<const Scores*>& sources, const Task& task) {
  std::vector<std::size_t> examples;
  for (std::size_t i = 0; i < task.labels.size(); ++i) {
    if (task.folds[i] < task.fold_count && task.weights[i] > 0) examples.push_back(i);
  }
  Fit fit = evaluate(sources, task, examples, {1, 0});
  double length = 1;
  for (int round = 0; round < 40; ++round) {
    const Pair step = newton_step(fit);
    const Pair next{std::max(fit.factors[0] + length * step[0], 0.0), std::max(fit.factors[1] + length * step[1], 0.0)};
    if (std::abs(next[0] - fit.factors[0]) + std::abs(next[1] - fit.factors[1]) < 1e-3) break;
    const Fit tried = evaluate(sources, task, examples, next);
    length = tried.loss < fit.loss ? 1 : length / 2;
    if (tried.loss < fit.loss) fit = tried;
  }
  return {{fit.factors.begin(), fit.factors.begin() + std::ssize(sources)}, fit.loss};
}

std::vector<double> probabilities(const Scores& scores, std::size_t row, double factor) {
  std::vector<double> shares(scores.classes());
  for (std::size_t c = 0; c < shares.size(); ++c) shares[c] = factor * scores.of(row, c);
  softmax(shares);
  return shares;
}

}  // namespace wortkern
