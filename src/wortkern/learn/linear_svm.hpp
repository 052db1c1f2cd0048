#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "wortkern/learn/sparse_rows.hpp"
#include "wortkern/learn/task.hpp"

// The SVMs of svm.hpp on explicit features, in time and memory linear in their number.
namespace wortkern {

struct LinearOptions {
  bool supervised = false;  ///< as for LinearSolver
  std::size_t memory = memory_limit() / 2;
};

std::vector<Scores> cross_validate(const SparseRows& rows, const Task& task, std::span<const double> costs,
                                   const LinearOptions& options);

/// The weights are by column.
Machines train_machines(const SparseRows& rows, const Task& task, double cost, const LinearOptions& options);

/// Turns weights by example into weights by column.
Machines by_column(const SparseRows& rows, const Machines& by_example);

}  // namespace wortkern
