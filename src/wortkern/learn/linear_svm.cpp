#include "wortkern/learn/linear_svm.hpp"

#include <algorithm>

#include "wortkern/base/threads.hpp"
#include "wortkern/learn/linear_solver.hpp"

namespace wortkern {
namespace {

constexpr float kTolerance = 0.004F;
constexpr std::size_t kPasses = 500;
constexpr float kRoughTolerance = 0.03F;

/// Short rows take many passes, but cheap ones.
std::size_t rough_passes(const SparseRows& rows) {
  std::size_t size = 1;
  for (const SparseRows::Row& row : rows.rows) size += row.columns.size() + row.entries.size();
  return std::clamp<std::size_t>(3000 * rows.size() / size, 30, 200);
}

/// Deals the machines evenly to as few solvers as hold them, whatever the number of threads.
template <class Use>
void for_each_solver(const SparseRows& rows, const Task& task, std::span<const Machine> machines,
                     const LinearOptions& options, const Use& use) {
  const std::size_t solvers = (machines.size() + kMachineLanes - 1) / kMachineLanes;
  const std::size_t bytes = sizeof(LaneColumn) * (rows.weights.size() + 2 * rows.size());
  parallel_for_at_most(options.memory / bytes, solvers, [&](std::size_t i) {
    const std::size_t first = i * machines.size() / solvers;
    const auto own = machines.subspan(first, (i + 1) * machines.size() / solvers - first);
    LinearSolver solver(rows, task, own, options.supervised);
    use(own, solver);
  });
}

}  // namespace

std::vector<Scores> cross_validate(const SparseRows& rows, const Task& task, std::span<const double> costs,
                                   const LinearOptions& options) {
  std::vector scores(costs.size(), Scores(rows.size(), task.classes));
  for_each_solver(rows, task, machines_by_fold(task), options, [&](std::span<const Machine> own, LinearSolver& solver) {
    for (std::size_t c = 0; c < costs.size(); ++c) {
      solver.solve(costs[c], kRoughTolerance, rough_passes(rows));
      for (std::size_t i = 0; i < rows.size(); ++i) {
        if (task.folds[i] < own.front().held_out || task.folds[i] > own.back().held_out) continue;
        const Lanes lanes = solver.scores(i);
        for (std::size_t lane = 0; lane < own.size(); ++lane) {
          if (own[lane].held_out == task.folds[i]) scores[c][i][own[lane].label] = lanes[lane];
        }
      }
    }
  });
  return scores;
}

Machines train_machines(const SparseRows& rows, const Task& task, double cost, const LinearOptions& options) {
  Machines trained{Scores(rows.weights.size(), task.classes), Scores(1, task.classes)};
  for_each_solver(rows, task, final_machines(task), options, [&](std::span<const Machine> own, LinearSolver& solver) {
    // A textbook kernel must agree with the matrix route; the recipe gains nothing from more digits.
    const bool is_rough = options.supervised;
    solver.solve(cost, is_rough ? kRoughTolerance : kTolerance, is_rough ? rough_passes(rows) : kPasses);
    for (std::size_t lane = 0; lane < own.size(); ++lane) trained.bias[0][own[lane].label] = solver.bias(lane);
    for (std::size_t column = 0; column < rows.weights.size(); ++column) {
      std::copy_n(solver.weights(column).begin(), own.size(), &trained.weights[column][own.front().label]);
    }
  });
  return trained;
}

Machines by_column(const SparseRows& rows, const Machines& by_example) {
  Machines result{Scores(rows.weights.size(), by_example.bias.classes()), by_example.bias};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto coefficients = by_example.weights[i];
    if (std::ranges::count(coefficients, 0.0F) == std::ssize(coefficients)) continue;
    rows[i].for_each([&](std::uint32_t column, float value) {
      for (std::size_t m = 0; m < coefficients.size(); ++m) {
        result.weights[column][m] += coefficients[m] * value * rows.weights[column];
      }
    });
  }
  return result;
}

}  // namespace wortkern
