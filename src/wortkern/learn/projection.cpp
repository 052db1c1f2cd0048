#include "wortkern/learn/projection.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wortkern {

Projection::Projection(const KernelProducts& kernel, std::size_t axes)
    : coordinates(axes, kernel.size()), eigenvalues(axes), explained(axes) {
  const CentredProducts centred(kernel);
  const double total = centred.total_variance();
  if (total == 0) return;
  const Eigenpairs pairs = largest_eigenpairs(
      kernel.size(), [&](const Vectors& vectors) { return centred.times(vectors); }, std::min(axes, kernel.size()),
      total / static_cast<double>(kernel.size()));
  for (std::size_t axis = 0; axis < pairs.values.size() && pairs.values[axis] > 1e-6 * total; ++axis) {
    eigenvalues[axis] = pairs.values[axis];
    explained[axis] = std::min(pairs.values[axis] / total, 1.0);
    std::transform(pairs.vectors[axis], pairs.vectors[axis] + kernel.size(), coordinates[axis],
                   [root = std::sqrt(pairs.values[axis])](float value) { return value * root; });
  }
}

// The weights sum to 0, so centring the kernel only shifts all items alike.
Vectors Projection::place(const KernelProducts& kernel, const Product& times) const {
  Vectors weights = coordinates;
  for (std::size_t axis = 0; axis < weights.rows() && eigenvalues[axis] > 0; ++axis) {
    for (float& weight : std::span(weights[axis], kernel.size()))
      weight = static_cast<float>(weight / eigenvalues[axis]);
  }
  const std::vector<float> sums = kernel.row_sums();
  Vectors placed = times(weights);
  for (std::size_t axis = 0; axis < weights.rows(); ++axis) {
    const double shift = dot(weights[axis], sums.data(), sums.size()) / static_cast<double>(sums.size());
    for (float& value : std::span(placed[axis], placed.columns())) value = static_cast<float>(value - shift);
  }
  return placed;
}

}  // namespace wortkern
