#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/corpus/annotation.hpp"

// Nothing here recurses, so trees may be of any depth.
namespace wortkern {

struct TreeNode {
  std::int32_t parent;  ///< an earlier node, or kRoot
  std::uint32_t item;   ///< the token or other item that it stands for
};

/// One or more trees in pre-order.
using Tree = std::vector<TreeNode>;

/// Items whose parent is negative are roots, and siblings keep their order. Items on or below a cycle are left out.
Tree tree_from_parents(std::span<const std::int32_t> parents);

/// Empty if no token has a head. Otherwise a token without one is a root.
Tree dependency_tree(std::span<const Token> tokens);

/// Brings a sentence's nodes from any order into that of `Phrase`, and drops those that cover no token.
/// Returns false if they form a cycle.
bool order_phrases(std::vector<Phrase>& nodes);

}  // namespace wortkern
