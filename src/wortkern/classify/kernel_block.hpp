#pragma once

#include <cstddef>
#include <span>

#include "wortkern/kernels/layer_kernels.hpp"

namespace wortkern {

inline void append_text(std::span<const Symbol> symbols, std::span<const ForestNode> nodes, EncodedLayer& to) {
  to.sequences.symbols.insert(to.sequences.symbols.end(), symbols.begin(), symbols.end());
  to.sequences.finish_sequence();
  to.forests.nodes.insert(to.forests.nodes.end(), nodes.begin(), nodes.end());
  to.forests.starts.push_back(to.forests.nodes.size());
}

inline void append_text(const EncodedLayer& from, std::size_t text, EncodedLayer& to) {
  append_text(from.sequences[text], from.forests.size() > 0 ? from.forests[text] : std::span<const ForestNode>(), to);
}

/// A tree or subsequence kernel between two sets of texts, of which `append_text` has made the first.
template <class T>
Matrix<T> kernel_block(EncodedLayer rows, const EncodedLayer& columns, const Kernel& kernel, bool normalize = true) {
  const std::size_t count = rows.sequences.size();
  for (std::size_t i = 0; i < columns.sequences.size(); ++i) append_text(columns, i, rows);
  return structure_gram<T>(rows, kernel, {{0, count}, {count, rows.sequences.size()}, {}, normalize}).values;
}

}  // namespace wortkern
