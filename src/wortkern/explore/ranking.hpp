#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/space/kernel_space.hpp"

namespace wortkern {

struct RankOptions {
  bool manifold = true;  ///< else by the mean similarity to the examples
  double spread = 0.5;   ///< as for SimilarityGraph::closeness
  double damping = -1;   ///< as in ClusterOptions
};

struct Ranked {
  std::size_t document;
  double score;
};

/// All documents but the examples, the closest first. Throws InputError if the kernel finds nothing in the examples.
std::vector<Ranked> rank_documents(const Corpus& corpus, const KernelSpace& space,
                                   std::span<const std::uint32_t> examples, const RankOptions& options);

}  // namespace wortkern
