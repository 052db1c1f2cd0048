#include "wortkern/learn/svm.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>
#include <libsvm/svm.h>

#include <cmath>
#include <numeric>

#include "wortkern/base/random.hpp"
#include "wortkern/learn/svm_solver.hpp"

namespace wortkern {
namespace {

/// Overlapping clouds of points under a Gaussian kernel, with some points twice and one without features.
struct Clouds {
  Clouds(std::uint64_t seed, std::size_t size, std::size_t classes) : gram(size, size) {
    Random random(seed);
    std::vector<std::pair<double, double>> points;
    for (std::size_t i = 0; i < size; ++i) {
      labels.push_back(i < classes ? i : random.below(classes));
      const std::pair point{labels[i] + 2 * random.fraction(), 2 * random.fraction()};
      points.push_back(i % 10 == 9 ? points[i - 1] : point);
    }
    for (std::size_t i = 0; i + 1 < size; ++i) {
      for (std::size_t j = 0; j + 1 < size; ++j) {
        const double distance = std::hypot(points[i].first - points[j].first, points[i].second - points[j].second);
        gram[i][j] = static_cast<float>(std::exp(-2 * distance * distance));
      }
    }
    for (std::size_t i = 0; i < classes; ++i) weights.push_back(0.5 + 2 * random.fraction());
  }

  Matrix<float> gram;
  std::vector<std::uint32_t> labels;
  std::vector<double> weights;
};

struct Answer {
  std::uint32_t label;
  double score;   ///< of the first pair of classes
  double margin;  ///< the smallest of any pair
};

std::vector<Answer> ask_libsvm(const Clouds& clouds, Range held_out, double cost) {
  const std::size_t size = clouds.labels.size();
  const std::size_t classes = clouds.weights.size();
  std::vector<std::vector<svm_node>> rows(size);
  for (std::size_t i = 0; i < size; ++i) {
    rows[i].push_back({0, static_cast<double>(i + 1)});
    for (std::size_t j = 0; j < size; ++j) rows[i].push_back({static_cast<int>(j + 1), clouds.gram[i][j]});
    rows[i].push_back({-1, 0});
  }
  std::vector<svm_node*> x;
  std::vector<double> y;
  for (std::uint32_t label = 0; label < classes; ++label) {  // LIBSVM numbers classes as it meets them
    for (std::size_t i = 0; i < size; ++i) {
      if (clouds.labels[i] != label || held_out.contains(i)) continue;
      x.push_back(rows[i].data());
      y.push_back(label);
    }
  }
  std::vector<int> weight_labels(classes);
  std::iota(weight_labels.begin(), weight_labels.end(), 0);
  std::vector<double> weights = clouds.weights;
  const svm_problem problem{static_cast<int>(x.size()), y.data(), x.data()};
  const svm_parameter parameter{.svm_type = C_SVC,
                                .kernel_type = PRECOMPUTED,
                                .cache_size = 10,
                                .eps = 1e-5,
                                .C = cost,
                                .nr_weight = static_cast<int>(classes),
                                .weight_label = weight_labels.data(),
                                .weight = weights.data()};
  svm_set_print_string_function([](const char*) {});
  svm_model* model = svm_train(&problem, &parameter);
  std::vector<Answer> answers;
  for (const auto& row : rows) {
    std::vector<double> scores(classes * (classes - 1) / 2);
    Answer answer{static_cast<std::uint32_t>(svm_predict_values(model, row.data(), scores.data())), scores[0], 1};
    for (const double score : scores) answer.margin = std::min(answer.margin, std::abs(score));
    answers.push_back(answer);
  }
  svm_free_and_destroy_model(&model);
  return answers;
}

const std::vector<double> kCosts{0.01, 1, 10, 100};
constexpr double kTolerance = 0.03;

TEST(SvmSolver, ScoresLikeLibsvmAlongTheCostsOnEveryInstructionSet) {
  std::uint64_t seed = 0;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    const Clouds clouds(++seed, 125, 2);
    std::vector<double> weights;
    for (const std::uint32_t label : clouds.labels)
      weights.push_back(label == 0 ? clouds.weights[0] : -clouds.weights[1]);
    SvmSolver solver(clouds.gram, weights);
    for (const double cost : kCosts) {
      solver.solve(cost);
      const auto expected = ask_libsvm(clouds, {}, cost);
      const auto coefficients = solver.coefficients();
      for (std::size_t i = 0; i < expected.size(); ++i) {
        const double score =
            std::inner_product(coefficients.begin(), coefficients.end(), clouds.gram[i], solver.bias());
        ASSERT_NEAR(score, expected[i].score, kTolerance) << "seed " << seed << ", C " << cost;
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Svm, PredictsFoldsAndNewTextsLikeLibsvm) {
  const std::vector<Range> folds{{0, 37}, {37, 90}, {90, 140}};
  for (const std::size_t classes : {2, 3, 5}) {
    const Clouds clouds(classes, 140, classes);
    const SvmTask task{clouds.gram, clouds.labels, clouds.weights};
    std::size_t compared = 0;
    const auto compare = [&](const Predictions& predicted, const std::vector<Answer>& expected, Range range) {
      for (std::size_t i = range.begin; i < range.end; ++i) {
        if (expected[i].margin < kTolerance) continue;
        EXPECT_EQ(predicted[i], expected[i].label);
        ++compared;
      }
    };
    const auto predictions = cross_validate(task, folds, kCosts);
    for (std::size_t c = 0; c < kCosts.size(); ++c) {
      for (const Range fold : folds) compare(predictions[c], ask_libsvm(clouds, fold, kCosts[c]), fold);
    }
    compare(train_and_predict(task, 10, clouds.gram), ask_libsvm(clouds, {}, 10), {0, 140});
    EXPECT_GT(compared, 450);
  }
}

TEST(Svm, AnswersWithTheOnlyClassThatAFoldHasSeen) {
  const Clouds clouds(1, 4, 2);
  const std::vector<std::uint32_t> labels{0, 0, 1, 1};
  const std::vector<Range> folds{{0, 2}, {2, 4}};
  EXPECT_EQ(cross_validate({clouds.gram, labels, clouds.weights}, folds, kCosts)[1], (Predictions{1, 1, 0, 0}));
}

}  // namespace
}  // namespace wortkern
