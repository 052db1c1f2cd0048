#include "wortkern/learn/regression.hpp"

#include <utility>

#include "wortkern/base/threads.hpp"
#include "wortkern/learn/feature_solver.hpp"

namespace wortkern {

std::vector<double> means_without_folds(const Task& task, std::span<const double> targets) {
  std::vector<double> means(task.fold_count);
  for (std::size_t fold = 0; fold < means.size(); ++fold) {
    double count = 0;
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (task.folds[i] != fold) means[fold] += (targets[i] - means[fold]) / ++count;
    }
  }
  return means;
}

Errors held_out_errors(const Task& task, std::span<const double> targets,
                       const std::function<double(std::size_t)>& guess) {
  Errors errors;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (task.folds[i] < task.fold_count) errors.add(guess(i) - targets[i]);
  }
  return errors;
}

Regression choose_parameter(std::span<const double> parameters, const std::function<Errors(double)>& cross_validate) {
  Regression best{parameters[0], cross_validate(parameters[0])};
  for (std::size_t i = 1, last_gain = 0; i < parameters.size() && i <= last_gain + 2; ++i) {
    const Errors errors = cross_validate(parameters[i]);
    if (errors.squared >= 0.999 * best.errors.squared) continue;
    best = {parameters[i], errors};
    last_gain = i;
  }
  return best;
}

template <class Examples>
Regression train_svr(Examples& kernel, const Task& task, std::span<const double> targets, std::span<const double> costs,
                     double epsilon) {
  const auto solver_without = [&](std::size_t fold) {
    SvmSolver::Problem problem{.targets = {targets.begin(), targets.end()}, .epsilon = static_cast<float>(epsilon)};
    for (const std::uint32_t own : task.folds) {
      problem.upper.push_back(own == fold ? 0 : 1);
      problem.lower.push_back(own == fold ? 0 : -1);
    }
    return make_solver(kernel, std::move(problem));
  };
  std::vector<decltype(solver_without(0))> solvers;
  solvers.reserve(task.fold_count);
  for (std::size_t fold = 0; fold < task.fold_count; ++fold) solvers.push_back(solver_without(fold));
  Regression best = choose_parameter(costs, [&](double cost) {
    std::vector<double> biases(solvers.size());
    parallel_for_at_most(serves_threads(kernel) ? solvers.size() : 1, solvers.size(), [&](std::size_t fold) {
      solvers[fold].solve(cost, 20 * SvmSolver::kTolerance);
      biases[fold] = solvers[fold].bias();
    });
    return held_out_errors(task, targets,
                           [&](std::size_t i) { return solvers[task.folds[i]].sum(i) + biases[task.folds[i]]; });
  });
  auto solver = solver_without(Machine::kNoFold);
  solver.solve(best.parameter);
  best.machines = {Scores(targets.size(), 2), Scores(1, 2)};
  best.machines.bias[0][0] = static_cast<float>(solver.bias());
  for (std::size_t i = 0; i < targets.size(); ++i)
    best.machines.weights[i][0] = static_cast<float>(solver.coefficients()[i]);
  return best;
}

template Regression train_svr(KernelRows&, const Task&, std::span<const double>, std::span<const double>, double);
template Regression train_svr(const SparseRows&, const Task&, std::span<const double>, std::span<const double>, double);

}  // namespace wortkern
