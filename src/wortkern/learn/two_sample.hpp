#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "wortkern/learn/kernel_products.hpp"

namespace wortkern {

struct TwoSampleTest {
  double discrepancy = 0;  ///< the unbiased estimate of MMD², which may be below 0
  double p = 1;
  double least_p = 1;  ///< that so few groups or permutations allow
  std::size_t groups = 0;
  std::size_t shared_groups = 0;  ///< with items on both sides
};

/// `sides` are 0 and 1, and each has at least two items. Groups are numbered from 0, and move as wholes: those of one
/// side are dealt out anew, and those of both swap their two parts at random.
TwoSampleTest test_two_samples(const KernelProducts& kernel, std::span<const std::uint32_t> sides,
                               std::span<const std::uint32_t> groups, std::size_t permutations, std::uint64_t seed);

}  // namespace wortkern
