#pragma once

#include <span>

#include "wortkern/learn/lane_products.hpp"
#include "wortkern/learn/task.hpp"

namespace wortkern {

/// Each column's weight in the kernel of each machine. If `by_labels`, a column counts more the more its frequency
/// differs between the machine's two sides. Only the machine's own training examples have a say.
Buffer<LaneColumn> scaled_columns(const SparseRows& rows, const Task& task, std::span<const Machine> machines,
                                  bool by_labels);

}  // namespace wortkern
