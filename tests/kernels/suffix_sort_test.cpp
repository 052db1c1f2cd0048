#include "wortkern/kernels/suffix_sort.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "wortkern/base/random.hpp"

namespace wortkern {
namespace {

TEST(SuffixSort, KeepsTheOrderAcrossAllLengthsOfTheByteCode) {
  const std::vector<std::uint32_t> symbols{0, 1, 0x9F, 0xA0, 0x100, 0x4FFF, 0x5000, 0xEFFFF, 0xF0000, 0xF0100};
  Random random(1);
  IndexText text{.counts = std::vector<std::uint32_t>(symbols.back() + 1)};
  for (int i = 0; i < 3000; ++i) text.symbols.push_back(symbols[random.below(symbols.size())]);
  text.symbols.push_back(0);
  for (const std::uint32_t symbol : text.symbols) ++text.counts[symbol];
  const SortedSuffixes sorted = sort_suffixes(text);
  ASSERT_EQ(sorted.starts.size(), text.symbols.size() - text.counts[0]);
  for (std::size_t rank = 1; rank < sorted.starts.size(); ++rank) {
    const auto before = text.symbols.begin() + sorted.starts[rank - 1];
    const auto own = text.symbols.begin() + sorted.starts[rank];
    ASSERT_TRUE(std::lexicographical_compare(before, text.symbols.end(), own, text.symbols.end()));
    ASSERT_EQ(sorted.common[rank],
              std::mismatch(before, std::find(before, text.symbols.end(), 0U), own).first - before);
  }
}

TEST(SuffixSort, ByPrefixesAgreesWithTheFullSortOrGivesUpOnLongRepeats) {
  Random random(2);
  IndexText text{.counts = std::vector<std::uint32_t>(3)};
  for (int i = 1; i <= 5000; ++i) text.symbols.push_back(i % 100 == 0 ? 0 : 1 + random.below(2));
  for (const std::uint32_t symbol : text.symbols) ++text.counts[symbol];
  EXPECT_EQ(sort_prefixes(text, 1000).value().common, sort_suffixes(text).common);

  IndexText run{Buffer<std::uint32_t>(5000, 1), {1, 4999}};
  run.symbols.back() = 0;
  EXPECT_FALSE(sort_prefixes(run, 5000));
}

}  // namespace
}  // namespace wortkern
