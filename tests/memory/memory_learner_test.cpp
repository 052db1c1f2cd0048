#include "wortkern/memory/memory_learner.hpp"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "wortkern/base/error.hpp"
#include "wortkern/base/random.hpp"
#include "wortkern/memory/memory.hpp"

namespace wortkern {
namespace {

using Row = std::vector<std::string>;

/// The last field is the class. Features range from two values to more than a byte can number.
std::vector<Row> random_rows(std::size_t count, std::size_t width, std::uint64_t seed) {
  Random random(seed);
  std::vector<Row> rows(count);
  for (Row& row : rows) {
    const std::size_t label = random.below(4);
    for (std::size_t i = 0; i < width; ++i) {
      const std::size_t values = std::size_t{2} << (i % 5 * 2);
      row.push_back(std::to_string(random.below(values) + (random.below(3) == 0 ? label : 0)));
    }
    row.push_back("c" + std::to_string(label));
  }
  return rows;
}

std::vector<std::string_view> features_of(const Row& row) { return {row.begin(), row.end() - 1}; }

Instances instances_of(const std::vector<Row>& rows) {
  Instances instances(rows[0].size() - 1);
  for (const Row& row : rows) instances.add(features_of(row), row.back());
  return instances;
}

std::vector<std::uint32_t> rows_of(const Answer& answer, std::size_t k) {
  std::vector<std::uint32_t> rows;
  for (std::size_t i = 0; i < std::min(k, answer.rings.size()); ++i) {
    for (const Neighbour& neighbour : answer.rings[i].neighbours)
      rows.insert(rows.end(), neighbour.rows.begin(), neighbour.rows.end());
  }
  std::ranges::sort(rows);
  return rows;
}

/// The rows at the k nearest distances, by looking at every one.
std::vector<std::uint32_t> plain_nearest(const Memory& memory, const std::vector<Row>& rows, const Row& query) {
  std::vector<double> distances(rows.size());
  for (const std::size_t i : memory.permutation) {
    const Feature& feature = memory.features[i];
    const auto value_of = [&](const std::string& text) {
      const Symbol symbol = memory.instances.values.find(text);
      return symbol != 0 || text.empty() ? feature.find(symbol) : kUnknownValue;
    };
    Term term = Term::of(feature, memory.instances.values, value_of(query[i]), memory.options.least_frequency);
    term.text = query[i];
    if (compares_numbers(feature.metric)) term.number = std::stod(query[i]);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows[row][i] != query[i]) distances[row] += memory.weights[i] * value_distance(term, value_of(rows[row][i]));
    }
  }
  std::vector<double> sorted = distances;
  std::ranges::sort(sorted);
  sorted.erase(std::unique(sorted.begin(), sorted.end(), [](double a, double b) { return b - a < kDistanceEpsilon; }),
               sorted.end());
  std::vector<std::uint32_t> nearest;
  for (std::uint32_t row = 0; row < rows.size(); ++row) {
    if (distances[row] - sorted[memory.options.k - 1] < kDistanceEpsilon) nearest.push_back(row);
  }
  return nearest;
}

TEST(MemoryLearner, FindsWhatAPlainSearchFindsWithEveryInstructionSet) {
  for (const std::size_t width : {5U, 27U}) {
    const std::vector<Row> rows = random_rows(width == 5 ? 3000 : 700, width, width);
    for (const Metric metric : {Metric::kOverlap, Metric::kValueDifference, Metric::kJeffrey, Metric::kJensenShannon,
                                Metric::kLevenshtein, Metric::kDice, Metric::kNumeric, Metric::kEuclidean}) {
      const MemoryLearner learner(instances_of(rows), {.metric = metric, .k = 3, .least_frequency = 2});
      for (const Row& query : random_rows(4, width, 99)) {
        const std::vector<std::uint32_t> expected = plain_nearest(learner.memory(), rows, query);
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
          hwy::SetSupportedTargetsForTest(target);
          EXPECT_EQ(rows_of(learner.classify(features_of(query), AnswerDetail::kNeighbours), 3), expected)
              << "metric " << static_cast<int>(metric) << ", " << hwy::TargetName(target);
        }
        hwy::SetSupportedTargetsForTest(0);
      }
    }
  }
}

TEST(MemoryLearner, LeavesOneOutAsIfTrainedWithoutIt) {
  std::vector<Row> rows = random_rows(2500, 5, 3);
  // With this many values, weights are corrected and not summed anew.
  for (std::size_t row = 0; row < rows.size(); ++row) rows[row][4] = std::to_string(row * row % 4001);
  for (const Metric metric : {Metric::kOverlap, Metric::kValueDifference, Metric::kNumeric}) {
    for (const auto weighting : {FeatureWeighting::kGainRatio, FeatureWeighting::kSharedVariance}) {
      const MemoryOptions options{.metric = metric, .weighting = weighting, .k = 2};
      const std::vector<Answer> answers =
          MemoryLearner(instances_of(rows), options).leave_one_out(100, 104, AnswerDetail::kNeighbours);
      for (std::uint32_t i = 0; i < answers.size(); ++i) {
        std::vector<Row> others = rows;
        others.erase(others.begin() + 100 + i);
        const Answer expected = MemoryLearner(instances_of(others), options).classify(features_of(rows[100 + i]));
        EXPECT_EQ(answers[i].label, expected.label);
        EXPECT_NEAR(answers[i].distance, expected.distance, 1e-12);
        EXPECT_THAT(rows_of(answers[i], 2), testing::Not(testing::Contains(100 + i)));
      }
    }
  }
}

TEST(MemoryLearner, BreaksATieWithOneMoreRing) {
  const MemoryLearner learner(
      instances_of({{"a", "x", "A"}, {"a", "y", "B"}, {"b", "y", "B"}, {"c", "z", "A"}, {"c", "z", "A"}}),
      {.weights = {1, 0.25}});
  const Answer far = learner.classify(std::vector<std::string_view>{"a", "q"});
  EXPECT_TRUE(far.tied);
  EXPECT_EQ(learner.class_name(far.label), "A");
  EXPECT_THAT(far.votes, testing::ElementsAre(testing::FieldsAre(1, 3.0), testing::FieldsAre(2, 2.0)));
  EXPECT_EQ(far.distance, 0.25);
}

TEST(MemoryLearner, AnswersABatchLikeItsRows) {
  const std::vector<Row> queries = random_rows(100, 5, 2);
  const MemoryLearner learner(instances_of(random_rows(500, 5, 1)), {.metric = Metric::kValueDifference, .k = 3});
  const std::vector<Answer> answers = learner.classify_all(instances_of(queries));
  ASSERT_EQ(answers.size(), queries.size());
  for (std::size_t i = 0; i < queries.size(); ++i)
    EXPECT_EQ(answers[i].distance, learner.classify(features_of(queries[i])).distance);
}

TEST(MemoryLearner, RefusesWhatCannotWork) {
  EXPECT_THROW(MemoryLearner{Instances(2)}, InputError);
  EXPECT_THROW(MemoryLearner(instances_of({{"a", "A"}}), {.metric = Metric::kIgnore}), UsageError);
  EXPECT_THROW(MemoryLearner(instances_of({{"a", "A"}}), {.metric = Metric::kCosine}), InputError);
}

}  // namespace
}  // namespace wortkern
