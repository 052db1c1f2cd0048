#include "wortkern/metrics/folds.hpp"

#include <gmock/gmock.h>

#include <map>
#include <numeric>
#include <set>

#include "wortkern/base/random.hpp"

namespace wortkern {
namespace {

using Numbers = std::vector<std::uint32_t>;

TEST(Folds, CountAMixedGroupForEachOfItsClasses) {
  EXPECT_THAT(groups_per_class(Numbers{0, 0, 1, 0}, Numbers{0, 0, 0, 2}), testing::ElementsAre(2, 1));
}

TEST(Folds, DealSingleTextsEvenlyAndBySeed) {
  Numbers labels(100, 0);
  labels.resize(130, 1);
  Numbers groups(130);
  std::iota(groups.begin(), groups.end(), 0);
  const Numbers folds = stratified_folds(labels, groups, 10, 1);
  std::vector counts(10, std::vector<int>(2));
  for (std::size_t text = 0; text < folds.size(); ++text) ++counts[folds[text]][labels[text]];
  EXPECT_THAT(counts, testing::Each(testing::ElementsAre(10, 3)));
  EXPECT_EQ(folds, stratified_folds(labels, groups, 10, 1));
  EXPECT_NE(folds, stratified_folds(labels, groups, 10, 2));
}

TEST(Folds, KeepUnevenAndMixedGroupsWholeAndEveryClassInTraining) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const std::size_t fold_count = 2 + random.below(4);
    Numbers labels;
    Numbers groups;
    for (std::uint32_t group = 0; group < 3 * fold_count; ++group) {
      labels.resize(labels.size() + 1 + random.below(group % 2 == 0 ? 40 : 2), group % 3);
      if (random.below(4) == 0) labels.push_back(static_cast<std::uint32_t>(random.below(3)));
      groups.resize(labels.size(), group);
    }
    const Numbers folds = stratified_folds(labels, groups, fold_count, seed);
    std::map<std::uint32_t, std::set<std::uint32_t>> of_group;
    std::map<std::uint32_t, std::set<std::uint32_t>> of_class;
    for (std::size_t text = 0; text < folds.size(); ++text) {
      of_group[groups[text]].insert(folds[text]);
      of_class[labels[text]].insert(folds[text]);
    }
    EXPECT_EQ(std::set(folds.begin(), folds.end()).size(), fold_count);
    for (const auto& entry : of_group) EXPECT_EQ(entry.second.size(), 1);
    for (const auto& entry : of_class) EXPECT_GE(entry.second.size(), 2);
  }
}

}  // namespace
}  // namespace wortkern
