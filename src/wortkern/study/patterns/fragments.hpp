#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "wortkern/draw/labelled_tree.hpp"
#include "wortkern/kernels/layer_encoder.hpp"

namespace wortkern {

/// The small fragments of some trees: a node with one child, two neighbouring children or all of them, and these with
/// one child taken a level further.
class Fragments {
 public:
  explicit Fragments(const Forests& forests);

  /// Each document as the list of its fragments. Equal ones have one symbol.
  const Sequences& symbols() const { return symbols_; }
  /// The nodes of an item of `symbols().symbols`, in pre-order. Words count as nodes.
  std::span<const std::uint32_t> nodes_of(std::size_t item) const {
    return {members_.data() + starts_[item], starts_[item + 1] - starts_[item]};
  }
  std::size_t node_count() const { return nodes_.size(); }
  Span place(std::uint32_t node) const { return nodes_[node].place; }

  LabelledTree tree_of(std::size_t item, const LayerEncoder& encoder) const;

 private:
  struct Node {
    Symbol label;
    std::int32_t parent;
    Span place;
    bool is_word;
  };
  using Members = std::vector<std::uint32_t>;

  void add_nodes(std::span<const ForestNode> nodes);
  void add_fragments_at(std::uint32_t root, const std::vector<Members>& children, std::size_t first);
  void add_fragment(std::span<const std::uint32_t> members);

  std::vector<Node> nodes_;
  SymbolTable shapes_;
  Sequences symbols_;
  Buffer<std::uint32_t> members_;
  Buffer<std::size_t> starts_{0};
};

/// "(NP ART (AP ADJA))"
std::string in_brackets(const LabelledTree& fragment);

}  // namespace wortkern
