#include "wortkern/learn/column_scales.hpp"

#include <cmath>
#include <utility>

namespace wortkern {
namespace {

/// Added to a column's count of examples, and shared between the sides by their size.
constexpr float kPrior = 0.6F;
/// A column that says nothing alone may still correct others.
constexpr float kFloor = 0.1F;

/// The absolute log-count ratio of naive Bayes (Wang and Manning 2012).
void scale_by_contrast(const SparseRows& rows, const Task& task, std::span<const Machine> machines,
                       Buffer<LaneColumn>& columns) {
  std::array<double, kMachineLanes> own{};
  std::array<double, kMachineLanes> others{};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (task.weights[i] == 0) continue;
    LaneColumn counts{};
    const auto size = static_cast<double>(rows[i].columns.size() + rows[i].entries.size());
    for (std::size_t lane = 0; lane < machines.size(); ++lane) {
      const double side = machines[lane].signed_weight(task, i);
      if (side == 0) continue;
      (side > 0 ? counts.weight : counts.scale)[lane] = 1;
      (side > 0 ? own : others)[lane] += size;
    }
    count_row(rows[i], counts, columns.data());
  }
  Lanes per_own{};
  Lanes per_other{};
  for (std::size_t lane = 0; lane < machines.size(); ++lane) {
    per_own[lane] = static_cast<float>((own[lane] + others[lane]) / (own[lane] + 1));
    per_other[lane] = static_cast<float>((own[lane] + others[lane]) / (others[lane] + 1));
  }
  for (LaneColumn& column : columns) {
    for (std::size_t lane = 0; lane < machines.size(); ++lane) {
      const float ratio = (std::exchange(column.weight[lane], 0) * per_own[lane] + kPrior) /
                          (column.scale[lane] * per_other[lane] + kPrior);
      column.scale[lane] = std::abs(std::log(ratio)) + kFloor;
    }
  }
}

}  // namespace

Buffer<LaneColumn> scaled_columns(const SparseRows& rows, const Task& task, std::span<const Machine> machines,
                                  bool by_labels) {
  Buffer<LaneColumn> columns(rows.weights.size(), LaneColumn{});
  if (by_labels) scale_by_contrast(rows, task, machines, columns);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    for (float& scale : columns[i].scale) scale = (by_labels ? scale : 1) * rows.weights[i];
  }
  return columns;
}

}  // namespace wortkern
