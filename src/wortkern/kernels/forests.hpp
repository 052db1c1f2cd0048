#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/corpus/annotation.hpp"

namespace wortkern {

struct ForestNode {
  Symbol label;
  Symbol word;  ///< of a preterminal; else 0
  std::uint32_t arity;
  Span place;  ///< the bytes of its word, or of its phrase, in the text; empty if they are unknown
};

/// The trees of each document, in pre-order.
struct Forests {
  std::vector<ForestNode> nodes;
  std::vector<std::size_t> starts{0};

  std::size_t size() const { return starts.size() - 1; }
  std::span<const ForestNode> operator[](std::size_t i) const {
    return {nodes.data() + starts[i], starts[i + 1] - starts[i]};
  }
};

}  // namespace wortkern
