#include "wortkern/learn/similarity_graph.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wortkern {

SimilarityGraph::SimilarityGraph(const KernelProducts& kernel, double damping) : kernel_(kernel) {
  Vectors ones(1, kernel.size());
  std::fill_n(ones[0], kernel.size(), 1.0F);
  const Vectors sums = kernel.times_apart(ones);
  const std::span degrees(sums[0], kernel.size());
  const double mean = std::accumulate(degrees.begin(), degrees.end(), 0.0) / static_cast<double>(degrees.size());
  for (const float degree : degrees)
    scales_.push_back(degree > 1e-30F ? static_cast<float>(1 / std::sqrt(degree + damping * mean)) : 0);
}

Vectors SimilarityGraph::times(const Vectors& vectors) const {
  const auto scaled = [&](Vectors each) {
    for (std::size_t i = 0; i < each.rows(); ++i)
      std::transform(scales_.begin(), scales_.end(), each[i], each[i], std::multiplies());
    return each;
  };
  return scaled(kernel_.times_apart(scaled(vectors)));
}

Eigenpairs SimilarityGraph::eigenpairs(std::size_t count) const {
  return largest_eigenpairs(
      scales_.size(), [this](const Vectors& vectors) { return times(vectors); }, count, 1);
}

// Conjugate gradients on (I - spread S) x = S y.
std::vector<float> SimilarityGraph::closeness(std::span<const std::uint32_t> examples, double spread) const {
  constexpr std::size_t kMostSteps = 1000;
  const std::size_t size = scales_.size();
  Vectors direction(1, size);
  for (const std::uint32_t example : examples) direction[0][example] = 1;
  direction = times(direction);
  std::vector<float> rest(direction[0], direction[0] + size);
  std::vector<float> scores(size);
  double error = dot(rest.data(), rest.data(), size);
  const double enough = 1e-12 * error;
  for (std::size_t step = 0; step < kMostSteps && error > enough; ++step) {
    Vectors image = times(direction);
    for (std::size_t i = 0; i < size; ++i) image[0][i] = static_cast<float>(direction[0][i] - spread * image[0][i]);
    const auto length = static_cast<float>(error / dot(direction[0], image[0], size));
    for (std::size_t i = 0; i < size; ++i) {
      scores[i] += length * direction[0][i];
      rest[i] -= length * image[0][i];
    }
    const double before = std::exchange(error, dot(rest.data(), rest.data(), size));
    for (std::size_t i = 0; i < size; ++i)
      direction[0][i] = static_cast<float>(rest[i] + error / before * direction[0][i]);
  }
  return scores;
}

PointProducts spectral_points(const Eigenpairs& pairs, std::size_t k) {
  Matrix<float> points(pairs.vectors.columns(), k);
  for (std::size_t i = 0; i < points.rows(); ++i) {
    for (std::size_t axis = 0; axis < k; ++axis) points[i][axis] = pairs.vectors[axis][i];
    const double length = std::sqrt(dot(points[i], points[i], k));
    for (std::size_t axis = 0; axis < k; ++axis)
      points[i][axis] = length > 1e-14 ? static_cast<float>(points[i][axis] / length) : 0;
  }
  return PointProducts(std::move(points));
}

}  // namespace wortkern
