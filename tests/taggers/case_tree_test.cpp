#include "wortkern/taggers/case_tree.hpp"

#include <gtest/gtest.h>

#include <array>
#include <string_view>

#include "wortkern/base/error.hpp"
#include "wortkern/base/random.hpp"
#include "wortkern/taggers/case_base.hpp"

namespace wortkern {
namespace {

constexpr auto kValues = std::to_array<std::string_view>({"", "a", "b", "c", "a longer one", "never learned"});
constexpr std::size_t kFeatures = 4;
constexpr std::size_t kTags = 6;

std::array<std::string_view, kFeatures> random_case(Random& random, std::size_t values) {
  std::array<std::string_view, kFeatures> features;
  for (std::string_view& value : features) value = kValues[random.below(values)];
  return features;
}

class SavedTree : public testing::Test {
 protected:
  SavedTree() {
    for (int i = 0; i < 500; ++i) {
      const auto features = random_case(random, kValues.size() - 1);
      cases.add(features, static_cast<Tag>(1 + (features[2].size() + random.below(3)) % (kTags - 1)));
    }
    cases.grow_tree().save(saved);
  }

  CaseTree load(std::size_t features, std::size_t tags) const {
    BinaryReader reader(saved.bytes(), "tree");
    return {reader, features, tags};
  }

  Random random{1};
  CaseBase cases{kFeatures};
  BinaryWriter saved;
};

TEST_F(SavedTree, AnswersAsItsCasesDo) {
  const CaseTree tree = load(kFeatures, kTags);
  cases.finish({.algorithm = MemoryAlgorithm::kIgTree});
  for (int trial = 0; trial < 1000; ++trial) {
    const auto features = random_case(random, kValues.size());
    ASSERT_EQ(tree.classify(features), cases.classify(features)) << trial;
  }
}

TEST_F(SavedTree, MustFitItsTagger) {
  EXPECT_THROW(load(kFeatures - 1, kTags), InputError);
  EXPECT_THROW(load(kFeatures, kTags - 1), InputError);
}

}  // namespace
}  // namespace wortkern
