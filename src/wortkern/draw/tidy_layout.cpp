// The layout of Reingold and Tilford (1981) and Walker (1990), in the linear-time form of Buchheim, Jünger and Leipert
// (2002). Each subtree is pushed against those to its left by following the contours that face each other. Threads let
// a contour go on below a leaf, and a subtree moves by one offset at its root, so a node is passed at most once.

#include "wortkern/draw/tidy_layout.hpp"

#include <algorithm>
#include <limits>

namespace wortkern {
namespace {

using Index = std::int32_t;
constexpr Index kNone = -1;

struct Node {
  Index parent = kNone;
  Index first_child = kNone;
  Index last_child = kNone;
  Index next_sibling = kNone;
  Index previous_sibling = kNone;
  Index rank = 0;  ///< among its siblings
  Index thread = kNone;
  Index ancestor = 0;
  double half_breadth = 0;
  double position = 0;  ///< among its siblings; until it is placed, the middle of its children
  double offset = 0;    ///< of all that lies below it
  double shift = 0;     ///< with `change`: moves that are still to be spread over the siblings to its left
  double change = 0;
};

/// A node on a contour, with the sum of the offsets above it.
struct Contour {
  Index node;
  double offset = 0;
};

class Walker {
 public:
  /// The last node joins the roots.
  Walker(const Tree& tree, std::span<const NodeSize> sizes, double gap) : nodes_(tree.size() + 1), gap_(gap) {
    const auto top = static_cast<Index>(tree.size());
    for (Index i = 0; i < top; ++i) {
      Node& node = nodes_[i];
      node.parent = tree[i].parent == kRoot ? top : tree[i].parent;
      node.ancestor = i;
      node.half_breadth = sizes[i].breadth / 2;
      Node& parent = nodes_[node.parent];
      node.previous_sibling = parent.last_child;
      if (parent.last_child == kNone) {
        parent.first_child = i;
      } else {
        nodes_[parent.last_child].next_sibling = i;
        node.rank = nodes_[parent.last_child].rank + 1;
      }
      parent.last_child = i;
    }
  }

  std::vector<NodePlace> centres() {
    const Index top = static_cast<Index>(nodes_.size()) - 1;
    for (Index i = top; i-- > 0;) place_children(nodes_[i]);  // pre-order backwards has children before parents
    place_children(nodes_[top]);
    std::vector<NodePlace> places(top);
    double least = std::numeric_limits<double>::max();
    for (Index i = 0; i < top; ++i) {
      Node& node = nodes_[i];
      places[i].centre = node.position + nodes_[node.parent].offset;
      node.offset += nodes_[node.parent].offset;
      least = std::min(least, places[i].centre - node.half_breadth);
    }
    for (NodePlace& place : places) place.centre -= least;
    return places;
  }

 private:
  Index below_left(Index i) const { return nodes_[i].first_child != kNone ? nodes_[i].first_child : nodes_[i].thread; }
  Index below_right(Index i) const { return nodes_[i].last_child != kNone ? nodes_[i].last_child : nodes_[i].thread; }
  double distance(Index a, Index b) const { return nodes_[a].half_breadth + gap_ + nodes_[b].half_breadth; }
  double position(const Contour& contour) const { return nodes_[contour.node].position + contour.offset; }
  void descend(Contour& contour, Index below) const { contour = {below, contour.offset + nodes_[contour.node].offset}; }

  void place_children(Node& parent) {
    if (parent.first_child == kNone) return;
    Index deepest = parent.first_child;
    for (Index i = nodes_[deepest].next_sibling; i != kNone; i = nodes_[i].next_sibling) {
      Node& node = nodes_[i];
      const double beside = nodes_[node.previous_sibling].position + distance(node.previous_sibling, i);
      node.offset = beside - node.position;
      node.position = beside;
      push_apart(i, deepest);
    }
    double shift = 0;
    double change = 0;
    for (Index i = parent.last_child; i != kNone; i = nodes_[i].previous_sibling) {
      nodes_[i].position += shift;
      nodes_[i].offset += shift;
      change += nodes_[i].change;
      shift += nodes_[i].shift + change;
    }
    parent.position = (nodes_[parent.first_child].position + nodes_[parent.last_child].position) / 2;
  }

  /// Moves the subtree at `root` clear of its left siblings' subtrees, of which `deepest` reaches furthest down.
  void push_apart(Index root, Index& deepest) {
    Contour left_outer{nodes_[nodes_[root].parent].first_child};
    Contour left_inner{nodes_[root].previous_sibling};
    Contour right_inner{root};
    Contour right_outer{root};
    while (below_right(left_inner.node) != kNone && below_left(right_inner.node) != kNone) {
      descend(left_outer, below_left(left_outer.node));
      descend(left_inner, below_right(left_inner.node));
      descend(right_inner, below_left(right_inner.node));
      descend(right_outer, below_right(right_outer.node));
      nodes_[right_outer.node].ancestor = root;
      const double overlap = position(left_inner) + distance(left_inner.node, right_inner.node) - position(right_inner);
      if (overlap <= 0) continue;
      const Index ancestor = nodes_[left_inner.node].ancestor;
      move(nodes_[nodes_[ancestor].parent == nodes_[root].parent ? ancestor : deepest], nodes_[root], overlap);
      right_inner.offset += overlap;
      right_outer.offset += overlap;
    }
    if (below_right(left_inner.node) != kNone) {
      join(right_outer, left_inner, below_right(left_inner.node));
    } else if (below_left(right_inner.node) != kNone) {
      join(left_outer, right_inner, below_left(right_inner.node));
      deepest = root;
    }
  }

  /// The subtrees between `obstacle` and `moved` will share the room evenly.
  static void move(Node& obstacle, Node& moved, double by) {
    const double step = by / (moved.rank - obstacle.rank);
    obstacle.change += step;
    moved.change -= step;
    moved.shift += by;
    moved.position += by;
    moved.offset += by;
  }

  /// Lets the contour that `ends` go on at `below`, the next node of the `longer` one.
  void join(const Contour& ends, const Contour& longer, Index below) {
    nodes_[ends.node].thread = below;
    nodes_[ends.node].offset = longer.offset + nodes_[longer.node].offset - ends.offset;
  }

  std::vector<Node> nodes_;
  double gap_;
};

}  // namespace

std::vector<NodePlace> tidy_layout(const Tree& tree, std::span<const NodeSize> sizes, Spacing spacing) {
  std::vector<NodePlace> places = Walker(tree, sizes, spacing.between_nodes).centres();
  std::vector<std::size_t> levels(tree.size());
  std::vector<double> level_depths;
  for (std::size_t i = 0; i < tree.size(); ++i) {
    levels[i] = tree[i].parent == kRoot ? 0 : levels[tree[i].parent] + 1;
    if (levels[i] == level_depths.size()) level_depths.push_back(0);
    level_depths[levels[i]] = std::max(level_depths[levels[i]], sizes[i].depth);
  }
  for (std::size_t i = 0; i < tree.size(); ++i) {
    if (tree[i].parent != kRoot) places[i].start = places[tree[i].parent].level_end + spacing.between_levels;
    places[i].level_end = places[i].start + level_depths[levels[i]];
  }
  return places;
}

}  // namespace wortkern
