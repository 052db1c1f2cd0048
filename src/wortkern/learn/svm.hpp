#pragma once

#include <span>
#include <vector>

#include "wortkern/learn/kernel_rows.hpp"
#include "wortkern/learn/task.hpp"

// Soft-margin SVMs on the rows of a kernel.
namespace wortkern {

/// For each of the rising `costs`, every example's scores from the machines that did not see its fold.
std::vector<Scores> cross_validate(KernelRows& kernel, const Task& task, std::span<const double> costs);

/// The weights are by example.
Machines train_machines(KernelRows& kernel, const Task& task, double cost);

}  // namespace wortkern
