#include "wortkern/learn/regression.hpp"

#include <gtest/gtest.h>
#include <libsvm/svm.h>

#include <cmath>
#include <numeric>

#include "wortkern/base/random.hpp"
#include "wortkern/learn/gaussian_process.hpp"
#include "wortkern/learn/one_class.hpp"

namespace wortkern {
namespace {

/// A noisy wave over points in a cube, with some points twice. The last third of `all` is new.
struct Wave {
  Wave(std::size_t count, std::size_t dimensions, double sharpness)
      : size(count), all(count * 3 / 2, count), gram(count, count) {
    Random random(count);
    Matrix<double> points(all.rows(), dimensions);
    for (std::size_t i = 0; i < all.rows(); ++i) {
      for (std::size_t k = 0; k < dimensions; ++k) points[i][k] = i % 50 == 9 ? points[i - 1][k] : random.fraction();
      targets.push_back(std::sin(6 * points[i][0]) + random.fraction() - 0.5);
    }
    for (std::size_t i = 0; i < all.rows(); ++i) {
      for (std::size_t j = 0; j < size; ++j) {
        double square = 0;
        for (std::size_t k = 0; k < dimensions; ++k)
          square += (points[i][k] - points[j][k]) * (points[i][k] - points[j][k]);
        all[i][j] = static_cast<float>(std::exp(-sharpness * square));
        if (i < size) gram[i][j] = all[i][j];
      }
    }
    targets.resize(size);
    task = {.classes = 2, .labels = std::vector<std::uint32_t>(size), .weights = std::vector(size, 1.0)};
    fold(3);
  }

  void fold(std::size_t count) {
    task.fold_count = count;
    task.folds.clear();
    for (std::size_t i = 0; i < size; ++i) task.folds.push_back(i / 2 % count);
  }

  double score(const Machines& machines, std::size_t i) const {
    return std::inner_product(all[i], all[i] + size, machines.weights.values.begin(), double{machines.bias[0][0]});
  }

  std::vector<double> ask_libsvm(svm_parameter parameter, std::uint32_t held_out = Machine::kNoFold) const {
    std::vector<std::vector<svm_node>> rows(all.rows());
    std::vector<svm_node*> x;
    std::vector<double> y;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      rows[i].push_back({0, static_cast<double>(i + 1)});
      for (std::size_t j = 0; j < size; ++j) rows[i].push_back({static_cast<int>(j + 1), all[i][j]});
      rows[i].push_back({-1, 0});
      if (i >= size || task.folds[i] == held_out) continue;
      x.push_back(rows[i].data());
      y.push_back(targets[i]);
    }
    parameter.kernel_type = PRECOMPUTED;
    parameter.cache_size = 10;
    parameter.eps = 1e-5;
    const svm_problem problem{static_cast<int>(x.size()), y.data(), x.data()};
    svm_set_print_string_function([](const char*) {});
    svm_model* model = svm_train(&problem, &parameter);
    std::vector<double> answers(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) svm_predict_values(model, rows[i].data(), &answers[i]);
    svm_free_and_destroy_model(&model);
    return answers;
  }

  /// The kernel plus the noise, without a fold, solved by plain elimination for several right sides.
  Matrix<double> solve(const Matrix<double>& sides, double noise, std::uint32_t held_out = Machine::kNoFold) const {
    Matrix<double> left(size, size);
    Matrix<double> right = sides;
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t j = 0; j < size; ++j) left[i][j] = task.folds[i] == held_out ? 0 : gram[i][j];
      for (std::size_t j = 0; j < right.rows() && task.folds[i] == held_out; ++j) right[j][i] = 0;
      left[i][i] += noise;
    }
    for (std::size_t pivot = 0; pivot < size; ++pivot) {
      for (std::size_t i = 0; i < size; ++i) {
        const double factor = (left[i][pivot] - (i == pivot ? 1 : 0)) / left[pivot][pivot];
        std::transform(left[i], left[i] + size, left[pivot], left[i],
                       [&](double a, double b) { return a - factor * b; });
        for (std::size_t j = 0; j < right.rows(); ++j) right[j][i] -= factor * right[j][pivot];
      }
    }
    return right;
  }

  std::size_t size;
  Matrix<float> all;
  Matrix<float> gram;
  std::vector<double> targets;
  Task task;
};

TEST(SupportVectorRegression, AnswersLikeLibsvm) {
  const Wave wave(300, 2, 8);
  KernelRows kernel(wave.gram);
  for (const auto& [cost, epsilon] : {std::pair{0.1, 0.1}, {10.0, 0.3}, {1.0, 0.0}, {1.0, 5.0}}) {
    const svm_parameter parameter{.svm_type = EPSILON_SVR, .C = cost, .p = epsilon};
    const Regression ours = train_svr(kernel, wave.task, wave.targets, std::vector{cost}, epsilon);
    const std::vector<double> theirs = wave.ask_libsvm(parameter);
    for (std::size_t i = 0; i < theirs.size(); ++i) ASSERT_NEAR(wave.score(ours.machines, i), theirs[i], 0.01) << cost;
  }
}

TEST(SupportVectorRegression, ChoosesTheCostByTheErrorsOfLibsvm) {
  const Wave wave(150, 2, 8);
  KernelRows kernel(wave.gram);
  const Regression ours = train_svr(kernel, wave.task, wave.targets, std::vector{0.001, 0.01, 1.0}, 0.1);
  EXPECT_EQ(ours.parameter, 1);
  std::vector<std::vector<double>> theirs;
  for (const std::uint32_t fold : {0, 1, 2})
    theirs.push_back(wave.ask_libsvm({.svm_type = EPSILON_SVR, .C = 1, .p = 0.1}, fold));
  const Errors errors =
      held_out_errors(wave.task, wave.targets, [&](std::size_t i) { return theirs[wave.task.folds[i]][i]; });
  EXPECT_NEAR(ours.errors.root_mean_square(), errors.root_mean_square(), 0.005);
}

TEST(OneClass, ScoresLikeLibsvmUnlessCalibrated) {
  const Wave wave(300, 2, 8);
  KernelRows kernel(wave.gram);
  for (const double nu : {0.002, 0.1, 0.555, 0.985}) {
    const OneClass ours = train_one_class(kernel, wave.task, nu, false);
    const std::vector<double> theirs = wave.ask_libsvm({.svm_type = ONE_CLASS, .nu = nu});
    for (std::size_t i = 0; i < theirs.size(); ++i) ASSERT_NEAR(wave.score(ours.machines, i), theirs[i], 0.005) << nu;
  }
}

TEST(OneClass, FlagsTheStatedShareOfNewPointsUnderANearlyDiagonalKernel) {
  Wave wave(600, 20, 4);
  wave.fold(20);
  for (std::size_t i = 9; i < wave.size; i += 50) wave.task.folds[i] = wave.task.folds[i - 1];
  KernelRows kernel(wave.gram);
  const auto flagged = [&](bool calibrates) {
    const OneClass learned = train_one_class(kernel, wave.task, 0.2, calibrates);
    double count = 0;
    for (std::size_t i = wave.size; i < wave.all.rows(); ++i) count += wave.score(learned.machines, i) < 0 ? 1 : 0;
    return count / 300;
  };
  EXPECT_NEAR(flagged(true), 0.2, 0.08);
  EXPECT_GT(flagged(false), 0.8);
}

TEST(GaussianProcess, FollowsThePlainFormulas) {
  constexpr double kNoise = 0.05;
  const Wave wave(210, 2, 8);  // more than one block of the factor
  const GaussianProcess ours = train_gaussian_process(wave.gram, wave.task, wave.targets, std::vector{kNoise}, false);
  Matrix<double> sides(wave.all.rows(), wave.size);
  for (std::size_t i = 0; i < sides.rows(); ++i) std::copy_n(wave.all[i], wave.size, sides[i]);
  const Matrix<double> solved = wave.solve(sides, kNoise);
  const std::vector<double> deviations = ours.uncertainty.deviations(wave.all, std::vector(sides.rows(), 1.0));
  for (std::size_t i = 0; i < sides.rows(); ++i) {
    const auto times = [&](const double* other) {
      return std::inner_product(solved[i], solved[i] + wave.size, other, 0.0);
    };
    ASSERT_NEAR(wave.score(ours.regression.machines, i), times(wave.targets.data()), 1e-4);
    ASSERT_NEAR(deviations[i], std::sqrt(1 + kNoise - times(sides[i])), 1e-4);
  }
}

TEST(GaussianProcess, ReportsAndCalibratesByThePlainHeldOutErrors) {
  const Wave wave(60, 2, 8);
  const GaussianProcess ours =
      train_gaussian_process(wave.gram, wave.task, wave.targets, std::vector{100.0, 0.1}, true);
  Matrix<double> sides(wave.size, wave.size);
  for (std::size_t i = 0; i < wave.size; ++i) std::copy_n(wave.all[i], wave.size, sides[i]);
  const std::vector solved{wave.solve(sides, 0.1, 0), wave.solve(sides, 0.1, 1), wave.solve(sides, 0.1, 2)};
  const std::vector<double> means = means_without_folds(wave.task, wave.targets);
  double variances = 0;
  const Errors errors = held_out_errors(wave.task, wave.targets, [&](std::size_t i) {
    const std::uint32_t fold = wave.task.folds[i];
    if (fold == 0) variances += 1.1 - std::inner_product(sides[i], sides[i] + wave.size, solved[0][i], 0.0);
    double guess = means[fold];
    for (std::size_t j = 0; j < wave.size; ++j) guess += solved[fold][i][j] * (wave.targets[j] - means[fold]);
    return guess;
  });
  EXPECT_NEAR(ours.regression.errors.root_mean_square(), errors.root_mean_square(), 1e-3);
  EXPECT_NEAR(ours.uncertainty.amplitude * variances / 20, errors.squared / 60, 1e-3);
}

}  // namespace
}  // namespace wortkern
