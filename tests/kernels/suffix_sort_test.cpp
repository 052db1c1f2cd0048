#include "wortkern/kernels/suffix_sort.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "wortkern/base/random.hpp"

namespace wortkern {
namespace {

TEST(SuffixSort, KeepsTheOrderAcrossAllLengthsOfTheByteCode) {
  const std::vector<std::uint32_t> symbols{0, 1, 0x9F, 0xA0, 0x100, 0x4FFF, 0x5000, 0xEFFFF, 0xF0000, 0xF0100};
  Random random(1);
  IndexText text{.alphabet = symbols.back() + 1};
  for (int i = 0; i < 3000; ++i) text.symbols.push_back(symbols[random.below(symbols.size())]);
  text.symbols.push_back(0);
  text.separators = std::ranges::count(text.symbols, 0U);
  const SortedSuffixes sorted = sort_suffixes(text);
  ASSERT_EQ(sorted.starts.size(), text.symbols.size() - text.separators);
  for (std::size_t rank = 1; rank < sorted.starts.size(); ++rank) {
    const auto before = text.symbols.begin() + sorted.starts[rank - 1];
    const auto own = text.symbols.begin() + sorted.starts[rank];
    ASSERT_TRUE(std::lexicographical_compare(before, text.symbols.end(), own, text.symbols.end()));
    ASSERT_EQ(sorted.common[rank],
              std::mismatch(before, std::find(before, text.symbols.end(), 0U), own).first - before);
  }
}

}  // namespace
}  // namespace wortkern
