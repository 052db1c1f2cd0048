// Suffixes sorted by their first symbols. They are bucketed by the first; then as many further symbols as fit are
// packed with the position into one 64-bit key for a vectorized sort, and ties go round again. The first bit in which
// two neighbouring keys differ gives their common prefix. The cost is the sum of the common prefixes: small on ordinary
// text, where this beats libdivsufsort and runs on all threads, but quadratic on long repeats.
#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <numeric>
#include <utility>
#include <vector>

#include "wortkern/base/threads.hpp"
#include "wortkern/kernels/suffix_sort.hpp"

namespace wortkern {
namespace {

/// Ranks that agree in their first `known` symbols. They are in the order of their positions, which ties keep.
struct Tie {
  std::uint32_t begin;
  std::uint32_t end;
  std::uint32_t known;
};

class TieSorter {
 public:
  TieSorter(const IndexText& text, std::size_t depth, SortedSuffixes& sorted)
      : symbols_(text.symbols.data()),
        starts_(sorted.starts.data()),
        common_(sorted.common.data()),
        depth_(depth),
        symbol_bits_(std::bit_width(text.counts.size() - 1)),
        position_bits_(std::bit_width(text.symbols.size())),
        most_width_((64 - position_bits_) / symbol_bits_) {
    for (unsigned bits = 0; bits < symbols_in_.size(); ++bits) symbols_in_[bits] = bits / symbol_bits_;
  }

  /// Sets `common` for all ranks but the first. Takes its steps from `budget`, and stops once that is negative.
  void sort(Tie bucket, std::atomic<std::int64_t>& budget) {
    std::int64_t steps = 0;
    for (ties_ = {bucket}; !ties_.empty();) {
      const Tie tie = ties_.back();
      ties_.pop_back();
      steps += tie.end - tie.begin == 2 ? sort_pair(tie) : sort_by_next_symbols(tie);
      if ((steps > 10'000 || ties_.empty()) && (budget -= std::exchange(steps, 0)) < 0) return;
    }
  }

 private:
  std::uint32_t sort_pair(Tie tie) {
    const std::uint32_t* first = symbols_ + starts_[tie.begin];
    const std::uint32_t* second = symbols_ + starts_[tie.begin + 1];
    std::uint32_t length = tie.known;
    while (length < depth_ && first[length] == second[length] && first[length] != 0) ++length;
    common_[tie.begin + 1] = length;
    if (first[length] > second[length]) std::swap(starts_[tie.begin], starts_[tie.begin + 1]);
    return 1 + (length - tie.known) / 16;
  }

  /// Past a separator all symbols count as 0.
  std::uint64_t pack(const std::uint32_t* symbol, unsigned width) const {
    std::uint64_t key = 0;
    for (unsigned i = 0; i < width; ++i) {
      if (symbol[i] == 0) return key << (symbol_bits_ * (width - i));
      key = key << symbol_bits_ | symbol[i];
    }
    return key;
  }

  void sort_keys(std::size_t count) {
    if (count > 16) return sorter_(keys_.data(), count, hwy::SortAscending());
    // Insertion by compare-and-exchange has no branch to mispredict.
    for (std::size_t i = 1; i < count; ++i) {
      std::uint64_t carried = keys_[i];
      for (std::size_t j = i; j > 0; --j) {
        keys_[j] = std::max(keys_[j - 1], carried);
        carried = std::min(keys_[j - 1], carried);
      }
      keys_[0] = carried;
    }
  }

  std::uint32_t sort_by_next_symbols(Tie tie) {
    const std::uint32_t count = tie.end - tie.begin;
    const unsigned width = std::min(depth_ - tie.known, most_width_);
    std::uint32_t* starts = starts_ + tie.begin;
    if (keys_.size() < count) keys_.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
      keys_[i] = pack(symbols_ + starts[i] + tie.known, width) << position_bits_ | starts[i];
    }
    sort_keys(count);

    const std::uint64_t position_mask = (std::uint64_t{1} << position_bits_) - 1;
    for (std::size_t i = 0; i < count; ++i) starts[i] = keys_[i] & position_mask;
    const unsigned key_bits = width * symbol_bits_;
    for (std::size_t i = 1; i < count; ++i) {
      const std::uint64_t key = keys_[i] >> position_bits_;
      const unsigned equal = symbols_in_[key_bits - std::bit_width(key ^ (keys_[i - 1] >> position_bits_))];
      const unsigned padding = symbols_in_[std::min<unsigned>(std::countr_zero(key), key_bits)];
      common_[tie.begin + i] = tie.known + std::min(equal, width - padding);
    }
    const std::uint32_t known = tie.known + width;
    for (std::uint32_t first = tie.begin, next = first + 1; known < depth_ && first < tie.end; first = next++) {
      while (next < tie.end && common_[next] == known) ++next;
      if (next - first > 1) ties_.push_back({first, next, known});
    }
    return count;
  }

  const std::uint32_t* symbols_;
  std::uint32_t* starts_;
  std::uint32_t* common_;
  std::uint32_t depth_;
  unsigned symbol_bits_;
  unsigned position_bits_;
  unsigned most_width_;
  std::array<std::uint8_t, 65> symbols_in_{};  ///< by number of bits; saves a division
  std::vector<Tie> ties_;
  Buffer<std::uint64_t> keys_;
  hwy::Sorter sorter_;
};

}  // namespace

std::optional<SortedSuffixes> sort_prefixes(const IndexText& text, std::size_t depth) {
  std::vector<std::uint32_t> bucket_ends = text.counts;
  bucket_ends[0] = 0;
  std::exclusive_scan(bucket_ends.begin(), bucket_ends.end(), bucket_ends.begin(), 0U);

  SortedSuffixes sorted;
  sorted.starts.resize(text.symbols.size() - text.counts[0]);
  sorted.common.resize(sorted.starts.size() + 1);
  for (std::uint32_t start = 0; start < text.symbols.size(); ++start) {
    if (text.symbols[start] != 0) sorted.starts[bucket_ends[text.symbols[start]]++] = start;
  }
  for (const std::uint32_t end : bucket_ends) sorted.common[end] = 0;

  // Ordinary text takes three to five steps a symbol.
  std::atomic<std::int64_t> budget = 7 * std::ssize(sorted.starts);
  // Symbols are numbered by frequency, so striding through them balances the tasks.
  constexpr std::size_t kTasks = 64;
  parallel_for(std::min<std::size_t>(kTasks, text.counts.size() - 1), [&](std::size_t task) {
    TieSorter sorter(text, depth, sorted);
    for (std::size_t symbol = task + 1; symbol < text.counts.size() && budget >= 0; symbol += kTasks) {
      if (text.counts[symbol] > 1) sorter.sort({bucket_ends[symbol - 1], bucket_ends[symbol], 1}, budget);
    }
  });
  if (budget < 0) return std::nullopt;
  return sorted;
}

}  // namespace wortkern
