#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "wortkern/base/buffer.hpp"
#include "wortkern/base/matrix.hpp"
#include "wortkern/kernels/sequences.hpp"
#include "wortkern/kernels/suffix_sort.hpp"

namespace wortkern {

inline constexpr std::size_t kAnyLength = std::numeric_limits<std::uint32_t>::max();

/// All suffixes of all documents in one sorted order, where equal substrings are neighbours.
/// A rank is a place in that order.
class SubstringIndex {
 public:
  /// Up to this length, sorting no deeper than needed beats the full sort.
  static constexpr std::size_t kShallow = 12;
  static constexpr std::size_t kMostSymbols = 2'000'000'000;

  /// Good for substrings of up to `depth` symbols, and perhaps longer ones.
  SubstringIndex(const Sequences& sequences, std::size_t depth);

  std::size_t depth() const { return depth_; }
  std::size_t size() const { return sorted_.starts.size(); }
  std::size_t document_count() const { return ends_.size(); }

  std::uint32_t document(std::size_t rank) const { return documents_[rank]; }
  /// Symbols from the suffix's start to the end of its document.
  std::uint32_t length(std::size_t rank) const { return ends_[documents_[rank]] - sorted_.starts[rank]; }
  /// Symbols shared with the rank before; 0 at rank 0 and at `size()`. It may be cut at `depth()`.
  std::uint32_t common(std::size_t rank) const { return sorted_.common[rank]; }

  // These three need a depth of kAnyLength.
  /// Whether this suffix and the one before it follow different symbols, or one of them starts its document.
  bool differs_on_the_left(std::size_t rank) const { return differs_on_the_left_[rank] != 0; }
  /// The rank of the same suffix without its first `skipped` symbols, which must leave one.
  std::uint32_t rank_after(std::size_t rank, std::size_t skipped) const {
    return sorted_.ranks[sorted_.starts[rank] + skipped];
  }
  /// For a scan that has reached `rank`: loads what `common(rank_after(r, 1))` will need for nodes that start soon.
  void prefetch_links(std::size_t rank) const {
    constexpr std::size_t kAhead = 24;
    if (rank + 2 * kAhead >= size()) return;
    // Where no node starts, position 0 stands in; a branch would be mispredicted.
    const auto link = [&](std::size_t r) {
      return (sorted_.starts[r] + 1) * static_cast<unsigned>(common(r + 1) > common(r));
    };
    __builtin_prefetch(&sorted_.ranks[link(rank + 2 * kAhead)]);
    __builtin_prefetch(&sorted_.common[sorted_.ranks[link(rank + kAhead)]]);
  }

  /// The ranks that start with `substring`, which is neither empty nor longer than `depth()`.
  Range find(std::span<const Symbol> substring) const;

 private:
  void number_symbols(const Sequences& sequences);
  void concatenate(const Sequences& sequences);
  void find_documents();
  void find_left_changes();

  std::vector<std::uint32_t> code_of_symbol_;
  IndexText text_;
  std::vector<std::uint32_t> ends_;
  std::size_t depth_;
  SortedSuffixes sorted_;
  Buffer<std::uint32_t> documents_;
  Buffer<std::uint8_t> differs_on_the_left_;
};

}  // namespace wortkern
