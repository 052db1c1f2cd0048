#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "wortkern/learn/eigenpairs.hpp"
#include "wortkern/learn/kmeans.hpp"

namespace wortkern {

/// The kernel's values as edges between different items, each divided by the roots of its two ends' degrees.
/// It refers to the kernel, which has no negative values.
class SimilarityGraph {
 public:
  /// `damping` times the mean degree is added to each degree. Without it, a few near-copies that resemble nothing
  /// else make a cluster of their own (Qin and Rohe 2013).
  SimilarityGraph(const KernelProducts& kernel, double damping);

  Vectors times(const Vectors& vectors) const;
  Eigenpairs eigenpairs(std::size_t count) const;

  /// Manifold ranking (Zhou et al. 2004): what reaches each item from the `examples` along paths of any length, where
  /// each step after the first keeps the share `spread`, which is below 1.
  std::vector<float> closeness(std::span<const std::uint32_t> examples, double spread) const;

 private:
  const KernelProducts& kernel_;
  std::vector<float> scales_;
};

/// The items on a sphere, from the first `k` of a graph's eigenvectors. Spectral clustering (Ng, Jordan and Weiss 2001)
/// is k-means on these.
PointProducts spectral_points(const Eigenpairs& pairs, std::size_t k);

}  // namespace wortkern
