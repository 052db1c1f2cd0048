#include "wortkern/learn/one_class.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "wortkern/base/error.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/learn/feature_solver.hpp"

namespace wortkern {
namespace {

struct Solution {
  std::vector<double> coefficients;
  std::vector<double> sums;
  double threshold = 0;
  double tolerance = 0;
};

/// Starts from as much of `near` as it may keep.
template <class Examples>
Solution solve(Examples& kernel, const Task& task, Machine machine, double nu, std::vector<double> near) {
  const std::vector<double> zeros(kernel.size());
  SvmSolver::Problem problem{.targets = zeros, .lower = zeros, .upper = zeros, .start = std::move(near)};
  double mass = 0;
  for (std::size_t i = 0; i < zeros.size(); ++i) mass += nu * (problem.upper[i] = machine.signed_weight(task, i));
  if (mass == 0) return {};
  double missing = mass;
  for (std::size_t i = 0; i < zeros.size(); ++i)
    missing -= problem.start[i] = std::min(problem.start[i], problem.upper[i]);
  for (std::size_t i = 0; i < zeros.size(); ++i) {
    const double change = std::clamp(missing, -problem.start[i], problem.upper[i] - problem.start[i]);
    problem.start[i] += change;
    missing -= change;
  }
  auto solver = make_solver(kernel, std::move(problem));
  // Sums grow with the mass, and single precision must still tell them apart.
  const double tolerance = std::max(SvmSolver::kTolerance * std::min(mass, 1.0) / 10, 1e-6 * mass);
  solver.solve(1, static_cast<float>(tolerance));
  Solution solution{{solver.coefficients().begin(), solver.coefficients().end()}, {}, -solver.bias(), tolerance};
  for (std::size_t i = 0; i < zeros.size(); ++i) solution.sums.push_back(solver.sum(i));
  return solution;
}

}  // namespace

template <class Examples>
OneClass train_one_class(Examples& kernel, const Task& task, double nu, bool calibrates) {
  const Solution whole = solve(kernel, task, {0}, nu, std::vector<double>(kernel.size()));
  if (calibrates && whole.threshold <= 10 * whole.tolerance) {
    throw InputError(
        "under this kernel the examples surround the origin, so none stands out; use one such as gaussian");
  }
  std::vector<Solution> by_fold(task.fold_count);
  parallel_for_at_most(serves_threads(kernel) ? by_fold.size() : 1, by_fold.size(), [&](std::size_t fold) {
    by_fold[fold] = solve(kernel, task, {0, static_cast<std::uint32_t>(fold)}, nu, whole.coefficients);
  });
  std::vector<double> ratios;
  for (std::size_t i = 0; i < kernel.size(); ++i) {
    if (task.weights[i] == 0 || task.folds[i] >= task.fold_count) continue;
    if (const Solution& fold = by_fold[task.folds[i]]; fold.threshold > 0)
      ratios.push_back(fold.sums[i] / fold.threshold);
  }
  std::ranges::sort(ratios);
  double cut = 1;
  if (calibrates && !ratios.empty()) {
    // A new example falls below the k-th of n with the chance k / (n + 1). One that is like no other is always novel.
    const auto rank = static_cast<std::size_t>(nu * static_cast<double>(ratios.size() + 1));
    cut = std::max(ratios[std::clamp<std::size_t>(rank, 1, ratios.size()) - 1] * (1 - 1e-4), 1e-3);
  }
  OneClass result{{Scores(kernel.size(), 2), Scores(1, 2)}, ratios.size()};
  result.flagged = std::ranges::lower_bound(ratios, cut) - ratios.begin();
  const double unit = calibrates ? cut * whole.threshold : 1;
  result.machines.bias[0][0] = static_cast<float>(-cut * whole.threshold / unit);
  for (std::size_t i = 0; i < kernel.size(); ++i)
    result.machines.weights[i][0] = static_cast<float>(whole.coefficients[i] / unit);
  return result;
}

template OneClass train_one_class(KernelRows&, const Task&, double, bool);
template OneClass train_one_class(const SparseRows&, const Task&, double, bool);

}  // namespace wortkern
