#include "wortkern/kernels/substring_index.hpp"

#include <algorithm>
#include <functional>

#include "wortkern/base/error.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/base/wording.hpp"

namespace wortkern {
namespace {

/// Numbers the symbols that occur from 1, the most frequent first.
std::vector<std::uint32_t> codes_by_frequency(const Buffer<Symbol>& symbols) {
  Symbol largest = 0;
  for (const Symbol symbol : symbols) largest = std::max(largest, symbol);
  std::vector<std::uint32_t> counts(largest + 1);
  for (const Symbol symbol : symbols) ++counts[symbol];
  std::vector<Symbol> seen;
  for (Symbol symbol = 0; symbol <= largest; ++symbol) {
    if (counts[symbol] > 0) seen.push_back(symbol);
  }
  std::ranges::stable_sort(seen, std::greater(), [&](Symbol symbol) { return counts[symbol]; });
  std::vector<std::uint32_t> codes(counts.size());
  for (std::uint32_t i = 0; i < seen.size(); ++i) codes[seen[i]] = i + 1;
  return codes;
}

}  // namespace

SubstringIndex::SubstringIndex(const Sequences& sequences, std::size_t depth)
    : ends_(sequences.size()), depth_(depth <= kShallow ? depth : kAnyLength) {
  const std::size_t total = sequences.symbols.size() + sequences.size();
  if (total > kMostSymbols) throw InputError("one index holds at most " + counted(kMostSymbols, "symbol"));
  code_of_symbol_ = codes_by_frequency(sequences.symbols);
  text_.alphabet = std::ranges::max(code_of_symbol_) + 1;
  text_.separators = sequences.size();
  text_.symbols.resize(total);
  Buffer<std::uint32_t> document_at(total);
  parallel_ranges(sequences.size(), 128, [&](std::size_t begin, std::size_t end) {
    for (std::size_t document = begin; document < end; ++document) {
      const std::size_t start = sequences.starts[document] + document;
      ends_[document] = start + sequences[document].size();
      std::ranges::transform(sequences[document], &text_.symbols[start], [&](Symbol s) { return code_of_symbol_[s]; });
      text_.symbols[ends_[document]] = 0;
      std::fill(&document_at[start], &document_at[ends_[document]], document);
    }
  });

  const bool full = depth_ == kAnyLength;
  sorted_ = full ? sort_suffixes(text_) : sort_prefixes(text_, depth_);
  documents_.resize(size());
  if (full) differs_on_the_left_.resize(size());
  const auto symbol_before = [&](std::size_t rank) {
    return sorted_.starts[rank] == 0 ? 0 : text_.symbols[sorted_.starts[rank] - 1];
  };
  parallel_ranges(size(), std::size_t{1} << 17U, [&](std::size_t begin, std::size_t end) {
    for (std::size_t rank = begin; rank < end; ++rank) documents_[rank] = document_at[sorted_.starts[rank]];
    if (!full) return;
    std::uint32_t previous = begin == 0 ? 0 : symbol_before(begin - 1);
    for (std::size_t rank = begin; rank < end; ++rank) {
      const std::uint32_t symbol = symbol_before(rank);
      differs_on_the_left_[rank] = static_cast<std::uint8_t>(symbol == 0 || symbol != previous);
      previous = symbol;
    }
  });
}

Range SubstringIndex::find(std::span<const Symbol> substring) const {
  std::span<const std::uint32_t> starts = sorted_.starts;
  for (std::size_t i = 0; i < substring.size(); ++i) {
    if (substring[i] >= code_of_symbol_.size() || code_of_symbol_[substring[i]] == 0) return {};
    starts = std::ranges::equal_range(starts, code_of_symbol_[substring[i]], {},
                                      [&](std::uint32_t start) { return text_.symbols[start + i]; });
  }
  const auto begin = static_cast<std::size_t>(starts.data() - sorted_.starts.data());
  return {begin, begin + starts.size()};
}

}  // namespace wortkern
