// The full suffix array by libdivsufsort, and its LCP array after Kasai et al. 2001, in O(n log n) and O(n).
// The library sorts bytes, so larger alphabets go through a prefix-free code that keeps their order; the suffixes that
// start on a symbol's first byte are then in the order of the symbols' suffixes.
#include "wortkern/kernels/suffix_sort.hpp"

#include <divsufsort.h>

#include <algorithm>
#include <limits>
#include <new>

#include "wortkern/base/error.hpp"
#include "wortkern/base/threads.hpp"

namespace wortkern {
namespace {

constexpr std::uint32_t kInsideSymbol = std::numeric_limits<std::uint32_t>::max();
constexpr std::size_t kSymbolsPerTask = std::size_t{1} << 17U;

Buffer<std::uint32_t> sort_bytes(const Buffer<std::uint8_t>& bytes) {
  if (bytes.size() > std::numeric_limits<saidx_t>::max()) {
    throw InputError("the corpus is too large for one index of all substrings; use spectrum or bounded");
  }
  Buffer<std::uint32_t> starts(bytes.size());
  if (divsufsort(bytes.data(), reinterpret_cast<saidx_t*>(starts.data()), static_cast<saidx_t>(bytes.size())) != 0) {
    throw std::bad_alloc();
  }
  return starts;
}

/// The first byte tells the length: one byte for frequent symbols, then two, three or five.
void append_code(std::uint32_t symbol, Buffer<std::uint8_t>& bytes) {
  const auto append = [&](std::uint64_t code, unsigned length) {
    while (length-- > 0) bytes.push_back(static_cast<std::uint8_t>(code >> (8 * length)));
  };
  if (symbol < 0xA0) return append(symbol, 1);
  if (symbol < 0x5000) return append(0xA000 + symbol, 2);
  if (symbol < 0xF0000) return append(0xF00000 + symbol, 3);
  append(0xFF00000000 + symbol, 5);
}

Buffer<std::uint32_t> sort_symbols(const IndexText& text) {
  if (text.counts.size() <= 256) return sort_bytes(Buffer<std::uint8_t>(text.symbols.begin(), text.symbols.end()));
  Buffer<std::uint8_t> bytes;
  Buffer<std::uint32_t> symbol_at;
  bytes.reserve(2 * text.symbols.size());
  symbol_at.reserve(bytes.capacity());
  for (std::uint32_t i = 0; i < text.symbols.size(); ++i) {
    append_code(text.symbols[i], bytes);
    symbol_at.push_back(i);
    symbol_at.resize(bytes.size(), kInsideSymbol);
  }
  Buffer<std::uint32_t> starts = sort_bytes(bytes);
  for (std::uint32_t& start : starts) start = symbol_at[start];
  std::erase(starts, kInsideSymbol);
  return starts;
}

void find_common_prefixes(const IndexText& text, SortedSuffixes& sorted) {
  const std::uint32_t* symbols = text.symbols.data();
  sorted.common.resize(sorted.starts.size() + 1);
  sorted.common.back() = 0;
  // Each range starts its count afresh, so their number is capped to keep the time linear on repetitive text.
  const std::size_t range = std::max(kSymbolsPerTask, text.symbols.size() / 64);
  parallel_ranges(text.symbols.size(), range, [&](std::size_t begin, std::size_t end) {
    std::uint32_t length = 0;
    for (std::size_t start = begin; start < end; ++start) {
      if (symbols[start] == 0) continue;
      const std::uint32_t rank = sorted.ranks[start];
      if (rank == 0) {
        length = 0;
      } else {
        const std::uint32_t* before = symbols + sorted.starts[rank - 1];
        while (symbols[start + length] == before[length] && before[length] != 0) ++length;
      }
      sorted.common[rank] = length;
      length -= length > 0 ? 1 : 0;
    }
  });
}

}  // namespace

void invert(const IndexText& text, SortedSuffixes& sorted) {
  sorted.ranks.resize(text.symbols.size());
  std::ranges::fill(sorted.ranks, 0);  // for the separators
  parallel_ranges(sorted.starts.size(), kSymbolsPerTask, [&](std::size_t begin, std::size_t end) {
    for (std::size_t rank = begin; rank < end; ++rank) sorted.ranks[sorted.starts[rank]] = rank;
  });
}

SortedSuffixes sort_suffixes(const IndexText& text) {
  SortedSuffixes sorted;
  if (!text.symbols.empty()) sorted.starts = sort_symbols(text);
  sorted.starts.erase(sorted.starts.begin(), sorted.starts.begin() + text.counts[0]);
  invert(text, sorted);
  find_common_prefixes(text, sorted);
  return sorted;
}

}  // namespace wortkern
