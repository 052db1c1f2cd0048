#include "wortkern/metrics/estimate.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "wortkern/base/random.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/metrics/resamples.hpp"

namespace wortkern {
namespace {

/// Groups of the given sizes, in two classes by turns.
struct Sample {
  explicit Sample(const std::vector<std::size_t>& sizes) {
    for (std::uint32_t group = 0; group < sizes.size(); ++group) {
      labels.resize(labels.size() + sizes[group], group % 2);
      groups.resize(labels.size(), group);
    }
  }
  Sample(std::size_t count, std::size_t size) : Sample(std::vector(count, size)) {}

  /// Each group's own rate of hits lies within `spread` of `rate`.
  Hits hits(Random& random, double rate, double spread = 0) const {
    Hits drawn;
    double of_group = 0;
    for (std::size_t text = 0; text < groups.size(); ++text) {
      if (text == 0 || groups[text] != groups[text - 1]) of_group = rate + spread * (2 * random.fraction() - 1);
      drawn.push_back(random.fraction() < of_group ? 1 : 0);
    }
    return drawn;
  }
  std::vector<Hits> chance(Random& random, std::size_t settings) const {
    std::vector<Hits> family(settings);
    for (Hits& setting : family) setting = hits(random, 0.5);
    return family;
  }
  Estimate fixed(const Hits& hits) const { return estimate_accuracy(hits, labels, groups, 1); }
  TunedEstimates tuned(const std::vector<std::vector<Hits>>& families) const {
    return estimate_after_tuning(families, labels, groups, 1);
  }

  std::vector<std::uint32_t> labels;
  std::vector<std::uint32_t> groups;
};

double plain(const Hits& hits) {
  return std::accumulate(hits.begin(), hits.end(), 0.0) / static_cast<double>(hits.size());
}
double width(const Estimate& estimate) { return estimate.high - estimate.low; }
int covers(const Estimate& estimate, double truth) { return estimate.low <= truth && truth <= estimate.high ? 1 : 0; }

TEST(Estimate, TheBestOfManyChanceSettingsIsNotFlattered) {
  for (const Sample& sample : {Sample(100, 1), Sample(4, 25), Sample({40, 30, 1, 2, 20, 1, 3, 3})}) {
    constexpr int kTrials = 100;
    Random random(7);
    double naive = 0;
    double corrected = 0;
    int naive_covered = 0;
    int covered = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      const std::vector<Hits> family = sample.chance(random, 40);
      const Hits& winner = *std::ranges::max_element(family, {}, plain);
      const Estimate estimate = sample.tuned({family}).overall;
      naive += plain(winner) / kTrials;
      corrected += estimate.accuracy / kTrials;
      naive_covered += covers(sample.fixed(winner), 0.5);
      covered += covers(estimate, 0.5);
    }
    EXPECT_GT(naive, 0.59);
    EXPECT_NEAR(corrected, 0.5, 0.015);
    EXPECT_GE(covered, 92);
    if (sample.groups.back() == 99) {
      EXPECT_LT(naive_covered, 60);
    }
  }
}

TEST(Estimate, ChanceThatHitsWholeGroupsIsNotFlatteredEither) {
  const Sample sample(8, 25);
  Random random(8);
  double corrected = 0;
  int covered = 0;
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<Hits> family(30);
    for (Hits& setting : family) setting = sample.hits(random, 0.5, 0.4);
    const Estimate estimate = sample.tuned({family}).overall;
    corrected += estimate.accuracy / 100;
    covered += covers(estimate, 0.5);
  }
  EXPECT_NEAR(corrected, 0.5, 0.03);
  EXPECT_GE(covered, 92);
}

TEST(Estimate, ASettingThatGuessesOneClassPerFoldDoesNotHideASteadyOne) {
  const Sample sample({300, 500, 300, 500, 300, 500, 300, 0, 300});
  Hits guessing;
  for (const std::uint32_t group : sample.groups) guessing.push_back(group < 2 || group == 3 ? 1 : 0);
  Random random(9);
  const Estimate estimate = sample.tuned({{guessing, sample.hits(random, 0.73)}}).overall;
  EXPECT_NEAR(estimate.accuracy, 0.73, 0.02);
  EXPECT_GT(estimate.low, 0.65);
}

TEST(Estimate, OneSettingOrAClearWinnerKeepsItsPlainAccuracy) {
  const Sample sample({90, 5, 7, 120, 30});
  Random random(1);
  const Hits good = sample.hits(random, 0.97);
  const TunedEstimates estimates = sample.tuned({{sample.hits(random, 0.02)}, {good}});
  EXPECT_EQ(estimates.families[1].accuracy, plain(good));
  EXPECT_EQ(estimates.overall.accuracy, plain(good));
  EXPECT_LT(estimates.families[0].accuracy, 0.1);
}

TEST(Estimate, IntervalsHoldTheirRateWithFewOrCorrelatedGroups) {
  for (const Sample& sample : {Sample(100, 1), Sample(30, 20), Sample(6, 100)}) {
    Random random(3);
    int covered = 0;
    for (int trial = 0; trial < 300; ++trial) covered += covers(sample.fixed(sample.hits(random, 0.7, 0.25)), 0.7);
    EXPECT_GE(covered, 273);
    EXPECT_LE(covered, 297);
  }
}

TEST(Estimate, CorrelatedGroupsWidenTheInterval) {
  Random random(5);
  const Sample grouped(20, 50);
  const Sample single(1000, 1);
  const Hits hits = grouped.hits(random, 0.7, 0.3);
  EXPECT_GT(width(grouped.fixed(hits)), 2 * width(single.fixed(hits)));
  EXPECT_GT(width(grouped.tuned({{hits}}).overall), 2 * width(single.tuned({{hits}}).overall));
}

TEST(Estimate, IntervalsNeverCollapse) {
  const Estimate perfect = Sample(20, 1).fixed(Hits(20, 1));
  EXPECT_NEAR(perfect.low, 0.839, 0.003);  // Wilson's bound for 20 of 20
  EXPECT_DOUBLE_EQ(perfect.high, 1);
  EXPECT_LT(Sample(20, 1).tuned({{Hits(20, 1)}}).overall.low, 0.85);
  EXPECT_GT(Sample(20, 1).fixed(Hits(20, 0)).high, 0.15);
  EXPECT_GT(width(Sample(1, 1).fixed(Hits(1, 1))), 0.7);

  Random random(2);
  const Sample one_group_a_class(2, 200);
  EXPECT_NEAR(width(one_group_a_class.fixed(one_group_a_class.hits(random, 0.8))), 0.08, 0.01);
}

TEST(Estimate, GroupsThatMixClassesAreResampledWhole) {
  Sample sample(6, 100);
  Hits hits;
  for (std::size_t text = 0; text < 600; ++text) {
    sample.labels[text] = text % 100 < (text < 100 ? 60 : 40) ? 1 : 0;
    hits.push_back(text < 100 ? 0 : 1);
  }
  EXPECT_GT(width(sample.fixed(hits)), 0.5);
}

TEST(Estimate, DoesNotDependOnThreads) {
  const Sample sample(200, 3);
  Random random(4);
  const std::vector<Hits> family = sample.chance(random, 10);
  set_thread_count(1);
  const Estimate alone = sample.tuned({family}).overall;
  set_thread_count(0);
  const Estimate together = sample.tuned({family}).overall;
  EXPECT_EQ(alone.accuracy, together.accuracy);
  EXPECT_EQ(alone.low, together.low);
}

TEST(Resamples, ChangesGiveTheSameSumsAsAFreshStart) {
  const Sample sample({9, 1, 4, 30, 2});
  const Strata design = stratify(sample.labels, sample.groups);
  Random random(6);
  Resamples running(design, BagUse::kChoice, 1);
  Hits before;
  for (const Hits& hits : sample.chance(random, 20)) {
    running.apply(hit_changes(before, hits, design));
    before = hits;
    Resamples fresh(design, BagUse::kChoice, 1);
    fresh.apply(hit_changes({}, hits, design));
    for (std::size_t r = 0; r < Resamples::kCount; ++r) {
      EXPECT_EQ(running.in_bag(r), fresh.in_bag(r));
      EXPECT_EQ(running.out_of_bag(r), fresh.out_of_bag(r));
      EXPECT_EQ(running.unbiased(r), fresh.unbiased(r));
    }
  }
}

TEST(Resamples, KeepTheClassProportionsInAndOutOfTheBag) {
  const Sample sample({50, 1, 5, 19, 25});
  const Strata design = stratify(sample.labels, sample.groups);
  Resamples resamples(design, BagUse::kChoice, 1);
  resamples.apply(hit_changes({}, Hits(sample.labels.begin(), sample.labels.end()), design));
  for (std::size_t r = 0; r < Resamples::kCount; ++r) {
    EXPECT_NEAR(resamples.in_bag(r), 0.2, 1e-6);
    EXPECT_NEAR(resamples.out_of_bag(r), 0.2, 1e-6);
  }
}

}  // namespace
}  // namespace wortkern
