#pragma once

#include "wortkern/draw/tidy_layout.hpp"

namespace wortkern {

/// For trees whose branches may cross: the leaves stand side by side on the last level, ordered by their items. Every
/// other node stands above all nodes that its edges pass over.
std::vector<NodePlace> word_order_layout(const Tree& tree, std::span<const NodeSize> sizes, Spacing spacing);

}  // namespace wortkern
