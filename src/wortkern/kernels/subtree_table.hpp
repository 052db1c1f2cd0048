#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/kernels/forests.hpp"
#include "wortkern/kernels/kernel.hpp"
#include "wortkern/kernels/sequences.hpp"

namespace wortkern {

/// The distinct subtrees of a corpus, as one tree kernel sees them.
struct SubtreeTable {
  struct Subtree {
    /// D is 0 between kinds. The kind is the production for subset-tree, the label for partial-tree, and the whole
    /// subtree for subtree.
    std::uint32_t kind;
    std::uint32_t first_child;
    std::uint32_t arity;
    bool counted;  ///< false for a word, which takes part in its parent's D but is not summed itself
  };
  struct Child {
    std::uint32_t subtree;
    std::uint32_t edge;  ///< two children can add to their parents' D only if their edges are equal
  };

  SubtreeTable(const Forests& forests, const Kernel& kernel);

  std::span<const Child> children_of(const Subtree& subtree) const {
    return {children.data() + subtree.first_child, subtree.arity};
  }

  std::vector<Subtree> subtrees;
  std::vector<Child> children;
  std::vector<double> least_value;  ///< by kind: D where no children match
  std::size_t edge_count = 1;
  /// Each document's subtrees in reverse pre-order: a node comes after its children, the first of them last.
  Sequences documents;
};

}  // namespace wortkern
