#include "wortkern/metrics/cluster_agreement.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "wortkern/base/random.hpp"

namespace wortkern {
namespace {

using Numbers = std::vector<std::uint32_t>;

TEST(ClusterAgreement, MatchesAWorkedExample) {
  const ClusterAgreement agreement = cluster_agreement(Numbers{0, 0, 1, 1, 2, 2}, Numbers{0, 0, 0, 1, 1, 1});
  EXPECT_DOUBLE_EQ(agreement.matched, 4.0 / 6);
  EXPECT_NEAR(agreement.adjusted_rand, (2 - 1.2) / (4.5 - 1.2), 1e-12);
  EXPECT_NEAR(agreement.mutual_information, 0.515804, 1e-6);
}

TEST(ClusterAgreement, FindsTheBestOfAllMatchings) {
  Random random(3);
  for (int trial = 0; trial < 200; ++trial) {
    Numbers clusters(30);
    Numbers labels(30);
    std::ranges::generate(clusters, [&] { return random.below(2 + trial % 4); });
    std::ranges::generate(labels, [&] { return random.below(2 + trial / 4 % 4); });
    Numbers matching{0, 1, 2, 3, 4};
    int best = 0;
    do {
      int hits = 0;
      for (std::size_t i = 0; i < labels.size(); ++i) hits += matching[clusters[i]] == labels[i] ? 1 : 0;
      best = std::max(best, hits);
    } while (std::ranges::next_permutation(matching).found);
    ASSERT_DOUBLE_EQ(cluster_agreement(clusters, labels).matched, best / 30.0);
  }
}

}  // namespace
}  // namespace wortkern
