#include "wortkern/memory/decision_tree.hpp"

#include <algorithm>

namespace wortkern {
namespace {

/// Keeps the classes and the children of the node in hand at each level, so that nodes allocate nothing.
struct Grower {
  /// Fills `classes[level]` and `children[level]`, and returns the node's class.
  Symbol grow(PointRange range, std::size_t level) {
    std::vector<ClassCount>& counts = classes[level];
    counts.clear();
    children[level].clear();
    if (range.size() == 1 && (level == points.width || points.exemplar_weights.empty())) {
      counts.assign(points.classes(range.begin).begin(), points.classes(range.begin).end());
      return winner_of(counts, prior).label;
    }
    for (std::uint32_t cell = points.class_starts[range.begin]; cell < points.class_starts[range.end]; ++cell) {
      add_count(counts, points.cells[cell]);
    }
    const Symbol label = winner_of(counts, prior).label;
    while (counts.size() > 1 && range.size() > 0) {
      const PointRange branch = points.first_branch(range, level);
      const Symbol own = grow(branch, level + 1);
      if ((level + 1 == points.width ? weighted_class(branch.begin, own) : own) != label ||
          !children[level + 1].empty()) {
        const Symbol symbol = levels[level]->symbols[points[branch.begin][level]];
        children[level].push_back(tree.join(symbol, own, classes[level + 1], children[level + 1]));
      }
      range.begin = branch.end;
    }
    return label;
  }

  /// As in TiMBL, exemplar weights decide whether a full-length leaf stays, but not what it answers.
  Symbol weighted_class(std::uint32_t point, Symbol plain) const {
    if (points.exemplar_weights.empty()) return plain;
    std::vector<Vote> votes;
    for (std::uint32_t cell = points.class_starts[point]; cell < points.class_starts[point + 1]; ++cell) {
      votes.push_back({points.cells[cell].label, points.exemplar_weights[cell]});
    }
    return winner_of(votes, prior).label;
  }

  DecisionTree& tree;
  const Points& points;
  const std::vector<const Feature*>& levels;
  const ClassPrior& prior;
  std::vector<std::vector<ClassCount>> classes{points.width + 1};
  std::vector<std::vector<DecisionTree::Node>> children{points.width + 1};
};

}  // namespace

DecisionTree::DecisionTree(const Points& points, const std::vector<const Feature*>& levels, const ClassPrior& prior) {
  Grower grower{*this, points, levels, prior};
  const Symbol label = grower.grow(points.all(), 0);
  root = join(0, label, grower.classes[0], grower.children[0]);
}

DecisionTree::Node DecisionTree::join(Symbol symbol, Symbol label, std::span<const ClassCount> classes,
                                      std::span<const Node> children) {
  const auto size = [](const auto& items) { return static_cast<std::uint32_t>(items.size()); };
  const Node node{symbol, label, size(nodes_), size(children), size(cells_), size(classes)};
  nodes_.insert(nodes_.end(), children.begin(), children.end());
  cells_.insert(cells_.end(), classes.begin(), classes.end());
  return node;
}

DecisionTree::Place DecisionTree::descend(std::span<const std::string_view> features,
                                          std::span<const std::size_t> order, const SymbolTable& values) const {
  Place place{&root, 0};
  while (place.node->child_count > 0 && place.depth < order.size()) {
    const auto symbol = symbol_of(values, features[order[place.depth]]);
    if (!symbol) break;
    const std::span<const Node> all = children(*place.node);
    const auto child = std::ranges::lower_bound(all, *symbol, {}, &Node::symbol);
    if (child == all.end() || child->symbol != *symbol) break;
    place = {&*child, place.depth + 1};
  }
  return place;
}

void DecisionTree::save(BinaryWriter& writer) const { writer.write(root, nodes_); }

void DecisionTree::load(BinaryReader& reader, std::size_t labels) {
  reader.read(root, nodes_);
  const auto settle = [&](Node& node) {
    reader.require(node.label < labels && std::size_t{node.first_child} + node.child_count <= nodes_.size());
    node.first_cell = node.cell_count = 0;
  };
  settle(root);
  std::ranges::for_each(nodes_, settle);
}

}  // namespace wortkern
