#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "wortkern/corpus/symbols.hpp"

namespace wortkern {

/// Distances closer than this are one distance.
inline constexpr double kDistanceEpsilon = std::numeric_limits<double>::epsilon();

struct ClassCount {
  Symbol label = 0;
  std::uint32_t count = 0;
  auto operator<=>(const ClassCount&) const = default;
};

struct Vote {
  Symbol label = 0;
  double weight = 0;
};

/// Training instances with the same features.
struct Neighbour {
  /// Their indices, without a held-out one.
  std::vector<std::uint32_t> rows;
  std::vector<ClassCount> classes;
  /// Their place among the learner's `Points`.
  std::uint32_t point = 0;
};

/// All that lies at one distance.
struct NeighbourRing {
  double distance = 0;
  std::vector<ClassCount> classes;
  std::vector<Neighbour> neighbours;
};

enum class AnswerDetail : std::uint8_t { kVotes, kNeighbours };

struct Answer {
  Symbol label = 0;
  /// Ordered by label, which is the order of first appearance.
  std::vector<Vote> votes;
  /// To the nearest instance; from a tree, the weight of the features that did not match.
  double distance = 0;
  /// The first vote was tied.
  bool tied = false;
  /// An instance equal to the query answered alone.
  bool exact = false;
  /// How many features a tree matched, and whether it ended in a leaf.
  std::size_t depth = 0;
  bool at_leaf = true;
  /// With `AnswerDetail::kNeighbours`, nearest first: k rings, and one more after a tie. A tree's default has none.
  std::vector<NeighbourRing> rings;
};

}  // namespace wortkern
