#include "wortkern/metrics/significance.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "wortkern/base/random.hpp"

namespace wortkern {
namespace {

TEST(Significance, CorrectsForManyTestsAsInTheTextbooks) {
  const std::vector<double> p{0.04, 0.01, 0.03};
  EXPECT_THAT(family_wise(p), testing::Pointwise(testing::DoubleNear(1e-12), {0.06, 0.03, 0.06}));
  EXPECT_THAT(false_discovery_rates(p, 6), testing::Pointwise(testing::DoubleNear(1e-12), {0.08, 0.06, 0.08}));
  EXPECT_NEAR(false_discovery_rates(p, 6000, std::vector(100, 0.001))[0], 0.04 / 0.8, 1e-12);
  EXPECT_NEAR(log_likelihood({10, 10}, {1000, 4000}), 2 * (10 * std::log(2.5) + 10 * std::log(0.625)), 1e-9);
}

TEST(Significance, McNemarCountsGroupsAndNotTexts) {
  Hits first(40, 1);
  Hits second(40, 0);
  std::vector<std::uint32_t> groups(40);
  for (std::uint32_t i = 0; i < 40; ++i) groups[i] = i;
  for (std::size_t i = 0; i < 10; ++i) std::swap(first[i], second[i]);
  EXPECT_NEAR(compare_hits(first, second, groups).p, 0.00266, 1e-5);  // chi-square 19² / 40
  for (std::uint32_t i = 0; i < 40; ++i) groups[i] = i / 10;
  EXPECT_GT(compare_hits(first, second, groups).p, 0.3);
}

TEST(Significance, FrequencyTestKeepsItsLevelForBurstsAndUnequalClasses) {
  Random random(1);
  for (const std::size_t inside : {3, 30, 57}) {
    int alarms = 0;
    for (int run = 0; run < 1000; ++run) {
      std::vector<Sides> counts(60);
      std::vector<Sides> sizes(60);
      for (std::size_t g = 0; g < 60; ++g) {
        const auto side = g < inside ? &Sides::inside : &Sides::outside;
        sizes[g].*side = 100 + 900 * random.fraction();
        counts[g].*side = random.below(4) == 0 ? std::floor(sizes[g].*side * random.fraction() / 10) : 0;
      }
      alarms += frequency_p(counts, sizes) < 0.01 ? 1 : 0;
    }
    EXPECT_LE(alarms, 15) << inside;
  }
}

}  // namespace
}  // namespace wortkern
