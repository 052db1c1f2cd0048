#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "wortkern/base/buffer.hpp"

namespace wortkern {

/// Documents in a row, each ended by the separator 0. The other symbols are numbered from 1, frequent ones first.
struct IndexText {
  Buffer<std::uint32_t> symbols;
  std::vector<std::uint32_t> counts;  ///< of each symbol, the separator too
};

/// The suffixes that do not start with a separator. A common prefix ends at a separator.
struct SortedSuffixes {
  Buffer<std::uint32_t> starts;
  Buffer<std::uint32_t> common;  ///< symbols shared with the suffix before; one more entry at the end is 0
  Buffer<std::uint32_t> ranks;   ///< the inverse of `starts`; `sort_prefixes` leaves it empty
};

/// Orders suffixes by their first `depth` symbols alone; `common` is at most `depth`.
/// Gives up on text with so many long repeats that `sort_suffixes` is faster.
std::optional<SortedSuffixes> sort_prefixes(const IndexText& text, std::size_t depth);

/// The full order, in a time that repeats do not change.
SortedSuffixes sort_suffixes(const IndexText& text);

/// Fills in `ranks`.
void invert(const IndexText& text, SortedSuffixes& sorted);

}  // namespace wortkern
