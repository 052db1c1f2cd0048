#include "wortkern/draw/word_order_layout.hpp"

#include <algorithm>
#include <cmath>

#include "wortkern/draw/skyline.hpp"

namespace wortkern {
namespace {

struct Branch {
  std::vector<double> children;  ///< their centres
  std::size_t first_leaf = SIZE_MAX;
  std::size_t last_leaf = 0;
  std::size_t leaves = 0;
  std::size_t level = 0;  ///< from the leaves up

  std::size_t reach() const { return last_leaf - first_leaf; }
};

/// Other edges run through the gaps of a phrase, so one that has gaps stands right above a child of its own.
double centre_of(const Branch& branch, double middle) {
  if (branch.reach() + 1 == branch.leaves) return middle;
  return std::ranges::min(branch.children, {}, [&](double child) { return std::abs(child - middle); });
}

}  // namespace

std::vector<NodePlace> word_order_layout(const Tree& tree, std::span<const NodeSize> sizes, Spacing spacing) {
  std::vector<Branch> branches(tree.size());
  std::vector<std::size_t> leaves;
  std::vector<std::size_t> inner;
  for (std::size_t i = tree.size(); i-- > 0;) {
    Branch& branch = branches[i];
    (branch.leaves == 0 ? leaves : inner).push_back(i);
    if (branch.leaves == 0) branch = {.first_leaf = tree[i].item, .last_leaf = tree[i].item, .leaves = 1};
    if (tree[i].parent == kRoot) continue;
    Branch& parent = branches[tree[i].parent];
    parent.first_leaf = std::min(parent.first_leaf, branch.first_leaf);
    parent.last_leaf = std::max(parent.last_leaf, branch.last_leaf);
    parent.leaves += branch.leaves;
  }
  std::ranges::sort(leaves, {}, [&](std::size_t i) { return tree[i].item; });
  // Short phrases go first and so stay low. A child is never longer than its parent, and comes first if it is as long.
  std::ranges::stable_sort(inner, {}, [&](std::size_t i) { return branches[i].reach(); });

  std::vector<NodePlace> places(tree.size());
  std::vector<double> level_depths(1);
  double least = 0;
  const auto place = [&](std::size_t i, double centre, std::size_t level) {
    places[i].centre = centre;
    least = std::min(least, centre - sizes[i].breadth / 2);
    branches[i].level = level;
    if (level == level_depths.size()) level_depths.push_back(0);
    level_depths[level] = std::max(level_depths[level], sizes[i].depth);
    if (tree[i].parent != kRoot) branches[tree[i].parent].children.push_back(centre);
  };
  double edge = 0;
  for (const std::size_t i : leaves) {
    place(i, edge + sizes[i].breadth / 2, 0);
    edge += sizes[i].breadth + spacing.between_nodes;
  }
  Skyline skyline;
  for (const std::size_t i : inner) {
    const auto [first, last] = std::ranges::minmax(branches[i].children);
    const double centre = centre_of(branches[i], (first + last) / 2);
    const double half = (sizes[i].breadth + spacing.between_nodes) / 2;
    place(i, centre, skyline.stack(std::min(first - 1, centre - half), std::max(last + 1, centre + half)));
  }

  std::vector<double> starts(level_depths.size());
  for (std::size_t level = starts.size() - 1; level > 0; --level) {
    starts[level - 1] = starts[level] + level_depths[level] + spacing.between_levels;
  }
  for (std::size_t i = 0; i < tree.size(); ++i) {
    const std::size_t level = branches[i].level;
    places[i] = {places[i].centre - least, starts[level], starts[level] + level_depths[level]};
  }
  return places;
}

}  // namespace wortkern
