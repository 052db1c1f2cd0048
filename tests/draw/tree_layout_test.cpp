#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "wortkern/draw/tree_drawing.hpp"
#include "wortkern/draw/word_order_layout.hpp"

namespace wortkern {
namespace {

constexpr Spacing kSpacing{3, 5};
constexpr double kExact = 1e-6;

struct Sample {
  Tree tree;
  std::vector<NodeSize> sizes;
};

/// From chains to bushes, with several roots now and then.
Sample random_sample(unsigned seed) {
  std::mt19937 random(seed);
  std::vector<std::int32_t> parents(1 + random() % 60);
  for (std::int32_t i = 0; i < std::ssize(parents); ++i) {
    parents[i] =
        i - 1 -
        static_cast<std::int32_t>(random() % std::min<unsigned>(std::max(1, i + (seed % 5 == 0)), 2 + seed % 40));
  }
  Sample sample{tree_from_parents(parents)};
  for (std::size_t i = 0; i < parents.size(); ++i) sample.sizes.push_back({1.0 + random() % 30, 1.0 + random() % 9});
  return sample;
}

std::vector<std::int32_t> children_of(const Tree& tree, std::int32_t parent) {
  std::vector<std::int32_t> children;
  for (std::int32_t i = 0; i < std::ssize(tree); ++i) {
    if (tree[i].parent == parent) children.push_back(i);
  }
  return children;
}

struct Placed {
  std::int32_t node;
  int level;
  double centre;
};

/// Walker's rules, with every node held against every other. `root` is at 0.
std::vector<Placed> plain_layout(const Sample& sample, std::int32_t root) {
  std::vector<std::vector<Placed>> parts;
  for (const std::int32_t child : children_of(sample.tree, root)) parts.push_back(plain_layout(sample, child));
  std::vector<double> at(parts.size());
  std::vector<double> spread(parts.size());
  for (std::size_t k = 1; k < parts.size(); ++k) {
    at[k] = at[k - 1];
    for (int level = 0; level <= std::ranges::max(parts[k], {}, &Placed::level).level; ++level) {
      for (std::size_t j = k; j-- > 0;) {
        double push = 0;
        for (const Placed& a : parts[j]) {
          for (const Placed& b : parts[k]) {
            const double distance =
                (sample.sizes[a.node].breadth + sample.sizes[b.node].breadth) / 2 + kSpacing.between_nodes;
            if (a.level == level && b.level == level)
              push = std::max(push, at[j] + a.centre + distance - at[k] - b.centre);
          }
        }
        at[k] += push;
        for (std::size_t i = j + 1; i < k; ++i) spread[i] += push * double(i - j) / double(k - j);
      }
    }
  }
  std::vector<Placed> all = {{root, 0, 0}};
  for (std::size_t k = 0; k < parts.size(); ++k) {
    for (const Placed& p : parts[k]) all.push_back({p.node, p.level + 1, p.centre + at[k] + spread[k] - at.back() / 2});
  }
  return all;
}

void expect_no_overlaps(const Sample& sample, const std::vector<NodePlace>& places) {
  for (std::size_t a = 0; a < places.size(); ++a) {
    ASSERT_GE(places[a].centre - sample.sizes[a].breadth / 2, -kExact);
    if (const auto parent = sample.tree[a].parent; parent != kRoot) {
      ASSERT_GE(places[a].start, places[parent].start + sample.sizes[parent].depth + kSpacing.between_levels);
    }
    for (std::size_t b = 0; b < a; ++b) {
      if (places[a].start >= places[b].start + sample.sizes[b].depth ||
          places[b].start >= places[a].start + sample.sizes[a].depth)
        continue;
      ASSERT_GE(std::abs(places[a].centre - places[b].centre) + kExact,
                (sample.sizes[a].breadth + sample.sizes[b].breadth) / 2 + kSpacing.between_nodes);
    }
  }
}

class TidyLayout : public testing::Test {
 protected:
  template <class Check>
  void for_random_trees(const Check& check) {
    for (unsigned seed = 0; seed < 300 && !HasFailure(); ++seed) {
      SCOPED_TRACE(seed);
      const Sample sample = random_sample(seed);
      check(sample, tidy_layout(sample.tree, sample.sizes, kSpacing));
    }
  }
};

TEST_F(TidyLayout, MatchesThePlainReference) {
  for_random_trees([](const Sample& sample, const auto& places) {
    const std::vector<Placed> plain = plain_layout(sample, kRoot);
    for (std::size_t i = 1; i < plain.size(); ++i) {
      ASSERT_NEAR(places[plain[i].node].centre - places[0].centre, plain[i].centre - plain[1].centre, kExact);
    }
  });
}

TEST_F(TidyLayout, LetsNoNodesOverlap) { for_random_trees(expect_no_overlaps); }

TEST_F(TidyLayout, CentresParentsAboveTheirChildrenInOrder) {
  for_random_trees([](const Sample& sample, const auto& places) {
    for (std::int32_t i = 0; i < std::ssize(places); ++i) {
      const auto children = children_of(sample.tree, i);
      if (children.empty()) continue;
      ASSERT_NEAR(places[i].centre, (places[children.front()].centre + places[children.back()].centre) / 2, kExact);
      ASSERT_TRUE(std::ranges::is_sorted(children, {}, [&](std::int32_t child) { return places[child].centre; }));
    }
  });
}

TEST_F(TidyLayout, DrawsASubtreeAsItDrawsAnEqualTreeAlone) {
  for_random_trees([](const Sample& sample, const auto& places) {
    for (std::int32_t root = 0; root < std::ssize(places); ++root) {
      Sample part{{{kRoot, 0}}, {sample.sizes[root]}};
      for (std::size_t i = root + 1; i < places.size() && sample.tree[i].parent >= root; ++i) {
        part.tree.push_back({sample.tree[i].parent - root, 0});
        part.sizes.push_back(sample.sizes[i]);
      }
      const auto alone = tidy_layout(part.tree, part.sizes, kSpacing);
      for (std::size_t i = 0; i < alone.size(); ++i) {
        ASSERT_NEAR(places[root + i].centre - places[root].centre, alone[i].centre - alone[0].centre, kExact);
      }
    }
  });
}

TEST(WordOrderLayout, KeepsTheOrderOfLeavesWithoutOverlaps) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Sample sample = random_sample(seed);
    std::vector<std::int32_t> leaves;
    for (std::int32_t i = 0; i < std::ssize(sample.tree); ++i) {
      if (children_of(sample.tree, i).empty()) leaves.push_back(i);
    }
    std::ranges::shuffle(leaves, std::mt19937(seed));
    for (std::uint32_t i = 0; i < leaves.size(); ++i) sample.tree[leaves[i]].item = i;
    const auto places = word_order_layout(sample.tree, sample.sizes, kSpacing);
    ASSERT_TRUE(std::ranges::is_sorted(leaves, {}, [&](std::int32_t leaf) { return places[leaf].centre; }));
    expect_no_overlaps(sample, places);
  }
}

TEST(TreeDrawing, TakesAChainOrAFanOfAHundredThousandNodes) {
  for (const bool chain : {true, false}) {
    LabelledTree labelled;
    for (std::int32_t i = 0; i < 100'000; ++i) labelled.tree.push_back({chain || i == 0 ? i - 1 : 0, std::uint32_t(i)});
    labelled.labels.resize(100'000, {{{LabelLine::Kind::kTag, "NN"}}});
    const Drawing drawing = draw_tree(labelled, {});
    EXPECT_GT(chain ? drawing.height : drawing.width, 1e6);
    EXPECT_LT(chain ? drawing.width : drawing.height, 200);
    EXPECT_GT(draw_arcs(labelled, false).width, 1e6);
    EXPECT_LT(to_text(labelled).size(), 200 * 100'000U);
  }
}

}  // namespace
}  // namespace wortkern
