#include "wortkern/learn/svm.hpp"

#include <algorithm>

#include "wortkern/base/threads.hpp"
#include "wortkern/learn/svm_solver.hpp"

namespace wortkern {
namespace {

template <class Use>
void for_each_solver(KernelRows& kernel, const Task& task, std::span<const Machine> machines, const Use& use) {
  parallel_ranges(machines.size(), kernel.is_whole() ? 1 : machines.size(), [&](std::size_t begin, std::size_t end) {
    for (const Machine machine : machines.subspan(begin, end - begin)) {
      std::vector<double> weights(kernel.size());
      for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = machine.signed_weight(task, i);
      SvmSolver solver(kernel, weights);
      use(machine, solver);
    }
  });
}

}  // namespace

std::vector<Scores> cross_validate(KernelRows& kernel, const Task& task, std::span<const double> costs) {
  std::vector scores(costs.size(), Scores(kernel.size(), task.classes));
  for_each_solver(kernel, task, machines_by_fold(task), [&](Machine machine, SvmSolver& solver) {
    for (std::size_t c = 0; c < costs.size(); ++c) {
      // Only scores next to 0 could change their sign in the many steps that more digits take.
      solver.solve(costs[c], 20 * SvmSolver::kTolerance);
      const double bias = solver.bias();
      for (std::size_t i = 0; i < kernel.size(); ++i) {
        if (task.folds[i] == machine.held_out) scores[c][i][machine.label] = static_cast<float>(solver.sum(i) + bias);
      }
    }
  });
  return scores;
}

Machines train_machines(KernelRows& kernel, const Task& task, double cost) {
  Machines trained{Scores(kernel.size(), task.classes), Scores(1, task.classes)};
  for_each_solver(kernel, task, final_machines(task), [&](Machine machine, SvmSolver& solver) {
    solver.solve(cost);
    trained.bias[0][machine.label] = static_cast<float>(solver.bias());
    for (std::size_t i = 0; i < kernel.size(); ++i) {
      trained.weights[i][machine.label] = static_cast<float>(solver.coefficients()[i]);
    }
  });
  return trained;
}

}  // namespace wortkern
