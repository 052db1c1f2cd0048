#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "wortkern/learn/kernel_products.hpp"

namespace wortkern {

/// Each item's cluster. They are numbered from 0, the largest first, and none is empty.
using Clusters = std::vector<std::uint32_t>;

struct KMeansOptions {
  std::size_t restarts = 10;
  std::uint64_t seed = 1;
};

/// The best of several runs. `k` is at most the number of items.
Clusters kernel_kmeans(const KernelProducts& kernel, std::size_t k, const KMeansOptions& options);

/// How many items the kernel can tell apart, counting no further than `most`.
std::size_t count_distinct(const KernelProducts& kernel, std::size_t most);

/// For each cluster, a vector that is 1 at its members.
Vectors indicators(const Clusters& clusters, std::size_t k);

}  // namespace wortkern
