// Suffixes sorted to a fixed depth. They are bucketed by their first symbol; then as many further symbols as fit are
// packed with the position into one 64-bit key for a vectorized sort, and ties go round again. The first bit in which
// two neighbouring keys differ gives their common prefix.
#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <vector>

#include "wortkern/base/threads.hpp"
#include "wortkern/kernels/suffix_sort.hpp"

namespace wortkern {
namespace {

class BucketSorter {
 public:
  BucketSorter(const IndexText& text, std::size_t depth, SortedSuffixes& sorted)
      : text_(text),
        sorted_(sorted),
        depth_(depth),
        symbol_bits_(std::bit_width(text.alphabet - 1)),
        position_bits_(std::bit_width(text.symbols.size())) {}

  /// Sorts ranks that agree in their first `known` symbols, and sets `common` for all but the first of them.
  void sort(std::size_t begin, std::size_t end, std::size_t known) {
    if (known == depth_ || end - begin == 1) {
      std::fill(sorted_.common.data() + begin + 1, sorted_.common.data() + end, known);
      return;
    }
    const std::size_t width = std::min<std::size_t>(depth_ - known, (64 - position_bits_) / symbol_bits_);
    sort_by_next(begin, end, known, width);
    if (known + width == depth_) return;
    for (std::size_t first = begin, next = begin + 1; first < end; first = next++) {
      while (next < end && sorted_.common[next] == known + width) ++next;
      sort(first, next, known + width);
    }
  }

 private:
  /// Past a separator all symbols count as 0.
  std::uint64_t pack(std::size_t position, std::size_t width) const {
    const std::uint32_t* symbol = text_.symbols.data() + position;
    std::uint64_t key = 0;
    std::size_t taken = 0;
    for (; taken < width && symbol[taken] != 0; ++taken) key = key << symbol_bits_ | symbol[taken];
    return key << (symbol_bits_ * (width - taken));
  }

  void sort_by_next(std::size_t begin, std::size_t end, std::size_t known, std::size_t width) {
    const std::size_t count = end - begin;
    std::uint32_t* starts = sorted_.starts.data() + begin;
    keys_.resize(count);
    for (std::size_t i = 0; i < count; ++i) keys_[i] = pack(starts[i] + known, width) << position_bits_ | starts[i];
    sorter_(keys_.data(), count, hwy::SortAscending());

    const std::uint64_t position_mask = (std::uint64_t{1} << position_bits_) - 1;
    for (std::size_t i = 0; i < count; ++i) starts[i] = keys_[i] & position_mask;
    const auto key_bits = static_cast<unsigned>(width * symbol_bits_);
    for (std::size_t i = 1; i < count; ++i) {
      const std::uint64_t key = keys_[i] >> position_bits_;
      const unsigned equal_bits = key_bits - std::bit_width(key ^ (keys_[i - 1] >> position_bits_));
      const unsigned padding = std::min<unsigned>(std::countr_zero(key), key_bits) / symbol_bits_;
      sorted_.common[begin + i] = known + std::min<std::size_t>(equal_bits / symbol_bits_, width - padding);
    }
  }

  const IndexText& text_;
  SortedSuffixes& sorted_;
  std::size_t depth_;
  unsigned symbol_bits_;
  unsigned position_bits_;
  Buffer<std::uint64_t> keys_;
  hwy::Sorter sorter_;
};

}  // namespace

SortedSuffixes sort_prefixes(const IndexText& text, std::size_t depth) {
  std::vector<std::uint32_t> bucket_ends(text.alphabet);
  for (const std::uint32_t symbol : text.symbols) ++bucket_ends[symbol];
  bucket_ends[0] = 0;
  std::exclusive_scan(bucket_ends.begin(), bucket_ends.end(), bucket_ends.begin(), 0U);

  SortedSuffixes sorted;
  sorted.starts.resize(text.symbols.size() - text.separators);
  sorted.common.resize(sorted.starts.size() + 1);
  for (std::uint32_t start = 0; start < text.symbols.size(); ++start) {
    if (text.symbols[start] != 0) sorted.starts[bucket_ends[text.symbols[start]]++] = start;
  }
  for (const std::uint32_t end : bucket_ends) sorted.common[end] = 0;

  // Symbols are numbered by frequency, so striding through them balances the tasks.
  constexpr std::size_t kTasks = 64;
  parallel_for(std::min<std::size_t>(kTasks, text.alphabet - 1), [&](std::size_t task) {
    BucketSorter sorter(text, depth, sorted);
    for (std::size_t symbol = task + 1; symbol < text.alphabet; symbol += kTasks) {
      sorter.sort(bucket_ends[symbol - 1], bucket_ends[symbol], 1);
    }
  });
  return sorted;
}

}  // namespace wortkern
