#pragma once

#include <span>
#include <vector>

#include "wortkern/corpus/tree.hpp"

namespace wortkern {

/// A layout knows no direction: `breadth` runs along a level, `depth` away from the root.
struct NodeSize {
  double breadth = 0;
  double depth = 0;
};

struct NodePlace {
  double centre = 0;     ///< along its level
  double start = 0;      ///< the depth at which its level starts
  double level_end = 0;  ///< where the deepest node of its level ends
};

struct Spacing {
  double between_nodes = 0;
  double between_levels = 0;
};

/// A place for each node of `tree`, from 0 on both axes. Nodes do not overlap, a parent is centred between its outer
/// children, and equal subtrees get the same shape. Takes linear time, and does not recurse.
std::vector<NodePlace> tidy_layout(const Tree& tree, std::span<const NodeSize> sizes, Spacing spacing);

}  // namespace wortkern
