#include "wortkern/learn/svm.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>
#include <libsvm/svm.h>

#include <cmath>
#include <limits>
#include <numeric>

#include "wortkern/base/random.hpp"
#include "wortkern/learn/calibration.hpp"
#include "wortkern/learn/smo_scans.hpp"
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
    for (std::size_t i = 0; i < classes; ++i) weights.push_back(classes == 2 ? 0.5 + 2 * random.fraction() : 1);
  }

  Task task() const {
    Task task{.classes = weights.size(), .labels = labels, .fold_count = 3};
    for (std::size_t i = 0; i < labels.size(); ++i) {
      task.weights.push_back(weights[labels[i]]);
      task.folds.push_back(i % 3);
    }
    return task;
  }

  Matrix<float> gram;
  std::vector<std::uint32_t> labels;
  std::vector<double> weights;
};

/// LIBSVM's scores for one class against the rest.
std::vector<double> ask_libsvm(const Clouds& clouds, const Task& task, Machine machine, double cost) {
  const std::size_t size = clouds.labels.size();
  std::vector<std::vector<svm_node>> rows(size);
  for (std::size_t i = 0; i < size; ++i) {
    rows[i].push_back({0, static_cast<double>(i + 1)});
    for (std::size_t j = 0; j < size; ++j) rows[i].push_back({static_cast<int>(j + 1), clouds.gram[i][j]});
    rows[i].push_back({-1, 0});
  }
  std::vector<svm_node*> x;
  std::vector<double> y;
  for (const int side : {0, 1}) {  // LIBSVM numbers classes as it meets them
    for (std::size_t i = 0; i < size; ++i) {
      if ((clouds.labels[i] == machine.label) != (side == 0) || task.folds[i] == machine.held_out) continue;
      x.push_back(rows[i].data());
      y.push_back(side);
    }
  }
  std::vector<int> weight_labels{0, 1};
  std::vector<double> weights{clouds.weights[machine.label], clouds.weights[machine.label == 0 ? 1 : 0]};
  const svm_problem problem{static_cast<int>(x.size()), y.data(), x.data()};
  const svm_parameter parameter{.svm_type = C_SVC,
                                .kernel_type = PRECOMPUTED,
                                .cache_size = 10,
                                .eps = 1e-5,
                                .C = cost,
                                .nr_weight = 2,
                                .weight_label = weight_labels.data(),
                                .weight = weights.data()};
  svm_set_print_string_function([](const char*) {});
  svm_model* model = svm_train(&problem, &parameter);
  std::vector<double> answers(size);
  for (std::size_t i = 0; i < size; ++i) svm_predict_values(model, rows[i].data(), &answers[i]);
  svm_free_and_destroy_model(&model);
  return answers;
}

const std::vector<double> kCosts{0.01, 1, 10, 100};
constexpr double kTolerance = 0.03;

double score_of(const Clouds& clouds, const Machines& machines, std::size_t i, std::size_t machine) {
  double score = machines.bias[0][machine];
  for (std::size_t j = 0; j < clouds.labels.size(); ++j) score += machines.weights[j][machine] * clouds.gram[i][j];
  return score;
}

TEST(SvmSolver, FindsThatNothingCanRiseOnEveryInstructionSet) {
  constexpr float kBarred = -std::numeric_limits<float>::infinity();
  Buffer<float> zeros(16, 0);
  const Buffer<float> barriers(16, kBarred);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    const SmoArrays arrays{16, zeros.data(), barriers.data(), zeros.data(), zeros.data()};
    EXPECT_EQ(update_and_choose_riser(arrays, zeros.data(), zeros.data(), 0).gradient, kBarred)
        << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(SvmSolver, ScoresLikeLibsvmAlongTheCostsOnEveryInstructionSet) {
  std::uint64_t seed = 0;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    const Clouds clouds(++seed, 325, 2);
    const Task task = clouds.task();
    std::vector<double> weights;
    for (std::size_t i = 0; i < task.labels.size(); ++i) weights.push_back(Machine{0}.signed_weight(task, i));
    KernelRows kernel(clouds.gram);
    SvmSolver solver(kernel, weights);
    for (const double cost : kCosts) {
      solver.solve(cost);
      const auto expected = ask_libsvm(clouds, task, {0}, cost);
      const auto coefficients = solver.coefficients();
      for (std::size_t i = 0; i < expected.size(); ++i) {
        const double score =
            std::inner_product(coefficients.begin(), coefficients.end(), clouds.gram[i], solver.bias());
        ASSERT_NEAR(score, expected[i], kTolerance) << "seed " << seed << ", C " << cost;
        ASSERT_NEAR(solver.sum(i) + solver.bias(), score, 0.005);
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Svm, ScoresFoldsAndClassesLikeLibsvm) {
  for (const std::size_t classes : {2, 3, 5}) {
    const Clouds clouds(classes, 140, classes);
    const Task task = clouds.task();
    KernelRows kernel(clouds.gram);
    const auto scores = cross_validate(kernel, task, kCosts);
    for (std::size_t c = 0; c < kCosts.size(); ++c) {
      double error = 0;
      for (const Machine machine : machines_by_fold(task)) {
        const auto expected = ask_libsvm(clouds, task, machine, kCosts[c]);
        for (std::size_t i = machine.held_out; i < 140; i += 3)
          error += std::abs(scores[c][i][machine.label] - expected[i]);
      }
      EXPECT_LT(error / static_cast<double>(scores[c].values.size()), kTolerance);
    }
    const Machines machines = train_machines(kernel, task, 10);
    for (const Machine machine : final_machines(task)) {
      const auto expected = ask_libsvm(clouds, task, machine, 10);
      for (std::size_t i = 0; i < 140; ++i)
        ASSERT_NEAR(score_of(clouds, machines, i, machine.label), expected[i], kTolerance);
    }
  }
}

TEST(Svm, GivesTheSameThroughAFewCachedRows) {
  const Clouds clouds(7, 300, 3);
  KernelRows whole(clouds.gram);
  std::vector<float> diagonal(300, 1);
  diagonal.back() = 0;
  const auto compute = [&](std::span<const std::uint32_t> rows) {
    EXPECT_LE(rows.size(), 4);
    Matrix<float> block(rows.size(), 300);
    for (std::size_t i = 0; i < rows.size(); ++i) std::copy_n(clouds.gram[rows[i]], 300, block[i]);
    return block;
  };
  KernelRows cached(diagonal, compute, 40'000);
  EXPECT_EQ(train_machines(cached, clouds.task(), 10).weights.values,
            train_machines(whole, clouds.task(), 10).weights.values);
}

TEST(Svm, AnswersWithTheOnlyClassThatAFoldHasSeen) {
  KernelRows kernel(Clouds(1, 4, 2).gram);
  const Task task{2, {0, 0, 1, 1}, {1, 1, 1, 1}, {}, {0, 0, 1, 1}, 2};
  EXPECT_EQ(cross_validate(kernel, task, kCosts)[1].values, (std::vector<float>{-1, -1, 1, 1}));
}

TEST(Calibration, FindsTheFactorsThatMadeTheLabels) {
  Random random(1);
  Task task{.classes = 3, .fold_count = 1};
  Scores telling(6000, 3);
  Scores idle(6000, 3);
  for (Scores* scores : {&telling, &idle}) {
    for (float& value : scores->values) value = static_cast<float>(2 * random.fraction() - 1);
  }
  for (std::size_t i = 0; i < telling.size(); ++i) {
    const std::vector<double> shares = probabilities(telling, i, 3);
    const double draw = random.fraction();
    task.labels.push_back(draw < shares[0] ? 0 : (draw < shares[0] + shares[1] ? 1 : 2));
  }
  task.weights.assign(6000, 1);
  task.folds.assign(6000, 0);
  EXPECT_NEAR(calibrate({&telling}, task).factors[0], 3, 0.15);
  const std::vector<double> both = calibrate({&idle, &telling}, task).factors;
  EXPECT_NEAR(both[0], 0, 0.1);
  EXPECT_NEAR(both[1], 3, 0.15);
}

}  // namespace
}  // namespace wortkern
