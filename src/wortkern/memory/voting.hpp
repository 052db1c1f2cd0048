#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/memory/answer.hpp"
#include "wortkern/memory/memory_options.hpp"

namespace wortkern {

/// What decides between classes with equal votes: the more frequent wins, then the earlier.
struct ClassPrior {
  std::uint32_t operator[](Symbol label) const {
    return counts[label] - (held_out.label == label ? held_out.count : 0);
  }

  std::span<const std::uint32_t> counts;
  ClassCount held_out;
};

struct Winner {
  Symbol label = 0;
  bool tied = false;
};

Winner winner_of(std::span<const Vote> votes, const ClassPrior& prior);
Winner winner_of(std::span<const ClassCount> counts, const ClassPrior& prior);

std::vector<Vote> plain_votes(std::span<const ClassCount> counts);

/// What each instance in ring `index` counts for, when `k` rings were asked for.
double ring_weight(std::span<const NeighbourRing> rings, std::size_t index, std::size_t k,
                   const MemoryOptions& options);
std::vector<Vote> weighted_votes(std::span<const NeighbourRing> rings, std::size_t k, const MemoryOptions& options);

}  // namespace wortkern
