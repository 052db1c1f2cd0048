#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "wortkern/base/binary.hpp"
#include "wortkern/memory/points.hpp"
#include "wortkern/memory/voting.hpp"

namespace wortkern {

/// IGTree (Daelemans, van den Bosch and Weijters 1997): the trie of the points, with the most frequent class at each
/// node, and without the leaves that only repeat their parent's class.
class DecisionTree {
 public:
  struct Node {
    /// The value that leads here.
    Symbol symbol = 0;
    Symbol label = 0;
    std::uint32_t first_child = 0;
    std::uint32_t child_count = 0;
    std::uint32_t first_cell = 0;
    std::uint32_t cell_count = 0;
  };

  DecisionTree() = default;
  DecisionTree(const Points& points, const std::vector<const Feature*>& levels, const ClassPrior& prior);

  /// Builds from the leaves up: stores `children`, ordered by symbol, and returns their parent.
  Node join(Symbol symbol, Symbol label, std::span<const ClassCount> classes, std::span<const Node> children);

  std::span<const Node> children(const Node& node) const {
    return {nodes_.data() + node.first_child, node.child_count};
  }
  std::span<const ClassCount> classes(const Node& node) const {
    return {cells_.data() + node.first_cell, node.cell_count};
  }

  struct Place {
    const Node* node;
    std::size_t depth;
  };
  /// How far the `features`, taken in this `order`, lead. `values` has the tree's symbols.
  Place descend(std::span<const std::string_view> features, std::span<const std::size_t> order,
                const SymbolTable& values) const;

  /// Without the counts of classes.
  void save(BinaryWriter& writer) const;
  void load(BinaryReader& reader, std::size_t labels);

  Node root;

 private:
  std::vector<Node> nodes_;
  std::vector<ClassCount> cells_;
};

}  // namespace wortkern
