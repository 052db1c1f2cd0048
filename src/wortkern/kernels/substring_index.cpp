#include "wortkern/kernels/substring_index.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/base/wording.hpp"

namespace wortkern {

constexpr std::size_t kRanksPerTask = std::size_t{1} << 17U;

SubstringIndex::SubstringIndex(const Sequences& sequences, std::size_t depth)
    : ends_(sequences.size()), depth_(depth <= kShallow ? depth : kAnyLength) {
  if (sequences.symbols.size() + sequences.size() > kMostSymbols) {
    throw InputError("one index holds at most " + counted(kMostSymbols, "symbol"));
  }
  number_symbols(sequences);
  concatenate(sequences);
  std::optional<SortedSuffixes> sorted = sort_prefixes(text_, depth_);
  sorted_ = sorted ? std::move(*sorted) : sort_suffixes(text_);
  find_documents();
  if (depth_ != kAnyLength) return;
  if (sorted_.ranks.empty()) invert(text_, sorted_);
  find_left_changes();
}

void SubstringIndex::number_symbols(const Sequences& sequences) {
  Symbol largest = 0;
  for (const Symbol symbol : sequences.symbols) largest = std::max(largest, symbol);
  std::vector<std::uint32_t> counts(largest + 1);
  for (const Symbol symbol : sequences.symbols) ++counts[symbol];
  std::vector<Symbol> seen;
  for (Symbol symbol = 0; symbol <= largest; ++symbol) {
    if (counts[symbol] > 0) seen.push_back(symbol);
  }
  std::ranges::stable_sort(seen, std::greater(), [&](Symbol symbol) { return counts[symbol]; });
  code_of_symbol_.resize(counts.size());
  text_.counts.push_back(sequences.size());
  for (const Symbol symbol : seen) {
    code_of_symbol_[symbol] = text_.counts.size();
    text_.counts.push_back(counts[symbol]);
  }
}

void SubstringIndex::concatenate(const Sequences& sequences) {
  text_.symbols.resize(sequences.symbols.size() + sequences.size());
  parallel_ranges(sequences.size(), 128, [&](std::size_t begin, std::size_t end) {
    for (std::size_t document = begin; document < end; ++document) {
      const std::size_t start = sequences.starts[document] + document;
      ends_[document] = start + sequences[document].size();
      std::ranges::transform(sequences[document], &text_.symbols[start], [&](Symbol s) { return code_of_symbol_[s]; });
      text_.symbols[ends_[document]] = 0;
    }
  });
}

void SubstringIndex::find_documents() {
  // A table of every 16th position stays in the cache; one of all positions would not.
  constexpr std::size_t kStep = 16;
  std::vector<std::uint32_t> document_at;
  for (std::uint32_t document = 0; document < ends_.size(); ++document) {
    document_at.resize(ends_[document] / kStep + 1, document);
  }
  documents_.resize(size());
  parallel_ranges(size(), kRanksPerTask, [&](std::size_t begin, std::size_t end) {
    for (std::size_t rank = begin; rank < end; ++rank) {
      std::uint32_t document = document_at[sorted_.starts[rank] / kStep];
      while (ends_[document] < sorted_.starts[rank]) ++document;
      documents_[rank] = document;
    }
  });
}

void SubstringIndex::find_left_changes() {
  differs_on_the_left_.resize(size());
  parallel_ranges(size(), kRanksPerTask, [&](std::size_t begin, std::size_t end) {
    const auto symbol_before = [symbols = text_.symbols.data(), starts = sorted_.starts.data()](std::size_t rank) {
      return starts[rank] == 0 ? 0 : symbols[starts[rank] - 1];
    };
    std::uint8_t* differs = differs_on_the_left_.data();
    std::uint32_t previous = begin == 0 ? 0 : symbol_before(begin - 1);
    for (std::size_t rank = begin; rank < end; ++rank) {
      const std::uint32_t symbol = symbol_before(rank);
      differs[rank] = static_cast<std::uint8_t>(symbol == 0) | static_cast<std::uint8_t>(symbol != previous);
      previous = symbol;
    }
  });
}

Range SubstringIndex::find(std::span<const Symbol> substring) const {
  std::span<const std::uint32_t> starts = sorted_.starts;
  for (std::size_t i = 0; i < substring.size(); ++i) {
    if (substring[i] >= code_of_symbol_.size() || code_of_symbol_[substring[i]] == 0) return {};
    const auto symbol_at = [&](std::uint32_t start) { return text_.symbols[start + i]; };
    const std::uint32_t code = code_of_symbol_[substring[i]];
    starts = {std::ranges::lower_bound(starts, code, {}, symbol_at),
              std::ranges::upper_bound(starts, code, {}, symbol_at)};
  }
  const auto begin = static_cast<std::size_t>(starts.data() - sorted_.starts.data());
  return {begin, begin + starts.size()};
}

}  // namespace wortkern
