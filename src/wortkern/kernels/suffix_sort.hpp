#pragma once

#include <cstddef>
#include <cstdint>

#include "wortkern/base/buffer.hpp"

namespace wortkern {

/// Documents in a row, each ended by the separator 0. The other symbols are numbered from 1, frequent ones first.
struct IndexText {
  Buffer<std::uint32_t> symbols;
  std::uint32_t alphabet = 1;  ///< the separator included
  std::size_t separators = 0;
};

/// The suffixes that do not start with a separator. A common prefix ends at a separator.
struct SortedSuffixes {
  Buffer<std::uint32_t> starts;
  Buffer<std::uint32_t> common;  ///< symbols shared with the suffix before; one more entry at the end is 0
  Buffer<std::uint32_t> ranks;   ///< the inverse of `starts`; only after a full sort
};

SortedSuffixes sort_suffixes(const IndexText& text);

/// Orders suffixes by their first `depth` symbols alone, which is much faster. `common` is at most `depth`.
SortedSuffixes sort_prefixes(const IndexText& text, std::size_t depth);

}  // namespace wortkern
