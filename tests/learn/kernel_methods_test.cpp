#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <set>

#include "wortkern/base/error.hpp"
#include "wortkern/base/random.hpp"
#include "wortkern/learn/feature_products.hpp"
#include "wortkern/learn/gram_check.hpp"
#include "wortkern/learn/matrix_product.hpp"
#include "wortkern/learn/one_class.hpp"
#include "wortkern/learn/projection.hpp"
#include "wortkern/learn/regression.hpp"
#include "wortkern/learn/similarity_graph.hpp"
#include "wortkern/learn/two_sample.hpp"
#include "wortkern/learn/vector_kernel.hpp"

namespace wortkern {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

template <class T = float>
Matrix<T> filled(std::size_t rows, std::size_t columns, const std::function<double(std::size_t, std::size_t)>& value) {
  Matrix<T> matrix(rows, columns);
  for (std::size_t i = 0; i < rows; ++i) {
    for (std::size_t j = 0; j < columns; ++j) matrix[i][j] = static_cast<T>(value(i, j));
  }
  return matrix;
}

Matrix<float> gram_of(const Matrix<double>& points, const char* kernel) {
  return FittedKernel::fit(parse_vector_kernel(kernel), points, false).between(points, points);
}

/// Item i lies in blob i % blobs.
Matrix<double> blob_points(std::size_t size, std::size_t blobs, double gap, Random& random) {
  return filled<double>(size, blobs,
                        [&](auto i, auto axis) { return random.fraction() + (i % blobs == axis ? gap : 0); });
}

void expect_blobs(const Clusters& clusters, std::size_t blobs) {
  EXPECT_EQ(std::set(clusters.begin(), clusters.end()).size(), blobs);
  for (std::size_t i = blobs; i < clusters.size(); ++i) ASSERT_EQ(clusters[i], clusters[i - blobs]) << i;
}

TEST(Products, OfMatricesAreThePlainSums) {
  Random random(1);
  for (const auto [rows, inner, columns] : {std::array{1, 1, 1}, {3, 37, 81}, {66, 18, 530}, {2, 3, 4200}}) {
    const auto left = filled(rows, inner, [&](auto, auto) { return random.below(3) * random.fraction(); });
    const auto right = filled(inner, columns, [&](auto, auto) { return random.fraction() - 0.5; });
    const Matrix<float> product = multiply(left, right);
    for (int i = 0; i < rows; ++i) {
      for (int j = 0; j < columns; ++j) {
        double sum = 0;
        for (int k = 0; k < inner; ++k) sum += left[i][k] * right[k][j];
        ASSERT_NEAR(product[i][j], sum, 1e-5);
      }
    }
  }
}

TEST(Products, OfFeaturesAreThoseOfTheirMatrix) {
  Random random(2);
  const auto values =
      filled(20, 9, [&](auto i, auto) { return i > 0 && random.below(3) == 0 ? random.fraction() : 0; });
  SparseRows rows;
  std::vector<Buffer<SparseRows::Entry>> entries(values.rows());
  for (std::size_t i = 0; i < values.rows(); ++i) {
    for (std::uint32_t k = 0; k < values.columns(); ++k) {
      if (values[i][k] != 0) entries[i].push_back({k, values[i][k]});
    }
    rows.rows.push_back({.entries = entries[i]});
  }
  rows.weights = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  std::vector<std::uint32_t> all(values.rows());
  std::iota(all.begin(), all.end(), 0);
  const FeatureProducts kernel(rows);
  const Vectors matrix = kernel.rows(all);
  for (const std::uint32_t i : all) {
    for (const std::uint32_t j : all) {
      double sum = 0;
      for (std::size_t k = 0; k < values.columns(); ++k) sum += values[i][k] * values[j][k] * rows.weights[k];
      ASSERT_NEAR(matrix[i][j], sum, 1e-5);
    }
    EXPECT_NEAR(kernel.diagonal()[i], matrix[i][i], 1e-5);
  }
}

TEST(FeatureSolver, AgreesWithTheSolverOfTheMatrix) {
  constexpr std::size_t kSize = 120;
  Random random(8);
  SparseRows rows;
  rows.weights.assign(40, 0.2F);
  std::vector<Buffer<SparseRows::Entry>> entries(kSize);
  Task task{.labels = Clusters(kSize), .weights = std::vector(kSize, 1.0), .fold_count = 2};
  std::vector<double> targets;
  std::vector<std::uint32_t> all;
  for (std::uint32_t i = 0; i < kSize; ++i) {
    for (std::uint32_t k = random.below(4); k < 40; k += 1 + random.below(6))
      entries[i].push_back({k, static_cast<float>(random.fraction() + 0.2)});
    rows.rows.push_back({.entries = entries[i]});
    targets.push_back(1 + entries[i][0].value + random.fraction());
    task.folds.push_back(all.emplace_back(i) % 2);
  }
  const Vectors gram = FeatureProducts(rows).rows(all);
  KernelRows kernel(gram);
  const auto expect_alike = [&](const Machines& first, const Machines& second) {
    for (const std::uint32_t i : all) {
      const auto score = [&](const Machines& own) {
        return own.bias[0][0] + dot(own.weights.values.data(), gram[i], kSize);
      };
      ASSERT_NEAR(score(first), score(second), 0.02);
    }
  };
  const std::vector costs{1.0};
  expect_alike(train_svr(std::as_const(rows), task, targets, costs, 0.1).machines,
               train_svr(kernel, task, targets, costs, 0.1).machines);
  expect_alike(train_one_class(std::as_const(rows), task, 0.3, false).machines,
               train_one_class(kernel, task, 0.3, false).machines);
}

TEST(VectorKernels, FollowTheirFormulas) {
  const auto points = filled<double>(2, 2, [](auto i, auto k) { return i == 0 ? 1 : 4.0 + k; });
  EXPECT_FLOAT_EQ(gram_of(points, "linear")[0][1], 9);
  EXPECT_FLOAT_EQ(gram_of(points, "polynomial:3")[0][1], 1000);
  EXPECT_FLOAT_EQ(gram_of(points, "gaussian:0.1")[0][1], std::exp(-2.5F));
  EXPECT_FLOAT_EQ(gram_of(points, "laplacian:0.1")[0][1], std::exp(-0.5F));
  EXPECT_FLOAT_EQ(gram_of(points, "gaussian")[0][1], std::exp(-1.0F));
}

TEST(GramCheck, NamesWhatIsWrong) {
  const auto refuses = [](const Matrix<float>& matrix, const char* cause) {
    EXPECT_THAT([&] { check_gram("K", matrix); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  refuses(Matrix<float>(2, 3), "not square");
  refuses(filled(3, 3, [](auto i, auto j) { return i == j ? 1 : (i < j ? 0.2 : 0.3); }), "not symmetric");
  refuses(filled(2, 2, [](auto i, auto j) { return i == j ? 1 : 2; }), "not positive semidefinite");
  for (const std::size_t size : {30, 700}) {
    Random random(size);
    Matrix<float> gram = gram_of(blob_points(size, 3, 1, random), "gaussian");
    check_gram("K", filled(size, size, [&](auto i, auto j) { return std::round(gram[i][j] * 1e4) / 1e4; }));
    gram[0][3] = gram[3][0] = 0.1F;
    refuses(gram, "not positive semidefinite: it has an eigenvalue");
  }
}

TEST(KMeans, EndsWhereEachItemIsNearestToItsOwnMean) {
  Random random(4);
  const auto points = blob_points(90, 2, 0, random);
  const Clusters clusters = kernel_kmeans(MatrixProducts(gram_of(points, "linear")), 5, {});
  Matrix<double> means(5, 2);
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    for (const int k : {0, 1})
      means[clusters[i]][k] += points[i][k] / static_cast<double>(std::ranges::count(clusters, clusters[i]));
  }
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    const auto distance = [&](std::size_t c) {
      return std::hypot(points[i][0] - means[c][0], points[i][1] - means[c][1]);
    };
    for (std::size_t c = 0; c < 5; ++c) ASSERT_LE(distance(clusters[i]), distance(c) + 1e-5);
  }
}

TEST(KMeans, LeavesNoClusterEmpty) {
  const MatrixProducts kernel(filled(12, 12, [](auto i, auto j) { return i % 3 == j % 3 && i % 3 > 0 ? 1 : 0; }));
  EXPECT_EQ(count_distinct(kernel, 10), 3);
  expect_blobs(kernel_kmeans(kernel, 3, {}), 3);
  const Clusters too_many = kernel_kmeans(kernel, 7, {});
  EXPECT_EQ(std::set(too_many.begin(), too_many.end()).size(), 7);
}

TEST(Spectral, FindsEachPartOfADisconnectedGraph) {
  for (const std::size_t size : {60, 300}) {
    Random random(size);
    const MatrixProducts kernel(gram_of(blob_points(size, 5, 50, random), "gaussian:1"));
    expect_blobs(kernel_kmeans(spectral_points(SimilarityGraph(kernel, 0).eigenpairs(5), 5), 5, {}), 5);
  }
}

TEST(Spectral, TellsRingsApart) {
  const auto points =
      filled<double>(240, 2, [](auto i, auto k) { return (1 + 2.0 * (i % 2)) * std::sin(i * 0.02618 + k * 1.5708); });
  const MatrixProducts kernel(gram_of(points, "gaussian:400"));
  expect_blobs(kernel_kmeans(spectral_points(SimilarityGraph(kernel, 0).eigenpairs(2), 2), 2, {}), 2);
}

TEST(Ranking, IsTheLimitOfSpreading) {
  Random random(5);
  const Matrix<float> gram = gram_of(blob_points(12, 2, 1, random), "gaussian");
  const auto degree = [&](std::size_t i) { return std::accumulate(gram[i], gram[i] + 12, -1.0); };
  std::vector<double> scores(12);
  for (int round = 0; round < 100; ++round) {
    const std::vector<double> before = std::exchange(scores, std::vector<double>(12));
    for (std::size_t i = 0; i < 12; ++i) {
      for (std::size_t j = 0; j < 12; ++j)
        scores[i] += i == j ? 0 : gram[i][j] / std::sqrt(degree(i) * degree(j)) * (0.8 * before[j] + (j == 3));
    }
  }
  const MatrixProducts kernel(gram);
  EXPECT_THAT(SimilarityGraph(kernel, 0).closeness(std::vector<std::uint32_t>{3}, 0.8),
              testing::Pointwise(testing::FloatNear(1e-5), scores));
}

TEST(Projection, OfALinearKernelKeepsDistances) {
  for (const std::size_t size : {9, 260}) {
    Random random(size);
    const auto points = blob_points(size, 2, 2, random);
    const MatrixProducts kernel(gram_of(points, "linear"));
    const Projection projection(kernel, 3);
    const Vectors& at = projection.coordinates;
    const Vectors again = projection.place(kernel, [&](const Vectors& vectors) { return kernel.times(vectors); });
    EXPECT_NEAR(projection.explained[0] + projection.explained[1], 1, 1e-5);
    EXPECT_GT(projection.explained[0], projection.explained[1]);
    for (std::size_t i = 0; i < size; ++i) {
      ASSERT_NEAR(std::hypot(at[0][i] - at[0][0], at[1][i] - at[1][0]),
                  std::hypot(points[i][0] - points[0][0], points[i][1] - points[0][1]), 1e-3);
      ASSERT_NEAR(again[1][i], at[1][i], 1e-3);
      ASSERT_EQ(at[2][i], 0);
    }
  }
}

TEST(TwoSamples, GiveTheTextbookEstimate) {
  Random random(6);
  const Matrix<float> gram = gram_of(blob_points(21, 3, 1, random), "gaussian");
  std::vector<std::uint32_t> sides(21);
  std::vector<std::uint32_t> groups(21);
  for (std::uint32_t i = 0; i < 21; ++i) sides[groups[i] = i] = i % 3 == 0 ? 1 : 0;
  double expected = 0;
  for (const std::uint32_t i : groups) {
    for (const std::uint32_t j : groups)
      expected += i == j ? 0 : gram[i][j] / (sides[i] != sides[j] ? -7.0 * 14 : (sides[i] == 1 ? 7 * 6 : 14 * 13));
  }
  const TwoSampleTest test = test_two_samples(MatrixProducts(gram), sides, groups, 199, 1);
  EXPECT_NEAR(test.discrepancy, expected, 1e-5);
  EXPECT_DOUBLE_EQ(test.p, 0.005);
}

enum class Grouping { kNone, kOnOneSide, kOnBothSides, kIgnored };

/// In 600 trials without a difference. Unless there are no groups, each four items share a source.
int false_alarms(Grouping grouping) {
  Random random(7);
  int alarms = 0;
  for (int trial = 0; trial < 600; ++trial) {
    Matrix<float> points(56, 1);
    std::vector<std::uint32_t> sides;
    std::vector<std::uint32_t> groups;
    double source = 0;
    for (std::uint32_t i = 0; i < points.rows(); ++i) {
      if (i % 4 == 0 && grouping != Grouping::kNone) source = 3 * random.fraction();
      points[i][0] = static_cast<float>(source + random.fraction());
      sides.push_back(grouping == Grouping::kOnBothSides ? i % 2 : i < 24);
      groups.push_back(grouping == Grouping::kNone || grouping == Grouping::kIgnored ? i : i / 4);
    }
    alarms += test_two_samples(PointProducts(points), sides, groups, 39, trial).p <= 0.05 ? 1 : 0;
  }
  return alarms;
}

TEST(TwoSamples, RaiseFalseAlarmsAtTheStatedRate) {
  for (const Grouping grouping : {Grouping::kNone, Grouping::kOnOneSide, Grouping::kOnBothSides})
    EXPECT_NEAR(false_alarms(grouping), 30, 14);  // 99% of a binomial distribution
  EXPECT_GT(false_alarms(Grouping::kIgnored), 100);
}

}  // namespace
}  // namespace wortkern
