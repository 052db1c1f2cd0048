#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "wortkern/base/buffer.hpp"
#include "wortkern/corpus/symbols.hpp"

namespace wortkern {

/// One string of symbols for each document.
struct Sequences {
  Buffer<Symbol> symbols;
  std::vector<std::size_t> starts{0};

  std::size_t size() const { return starts.size() - 1; }
  std::span<const Symbol> operator[](std::size_t i) const {
    return {symbols.data() + starts[i], starts[i + 1] - starts[i]};
  }
  /// Makes a sequence of the symbols that were added since the last one.
  void finish_sequence() { starts.push_back(symbols.size()); }
};

}  // namespace wortkern
