#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/base/random.hpp"
#include "wortkern/learn/lane_products.hpp"
#include "wortkern/learn/task.hpp"

namespace wortkern {

/// Up to kMachineLanes SVMs on explicit features, side by side.
class LinearSolver {
 public:
  /// If `supervised`, columns are scaled by the labels (see `scaled_columns`), and errors cost their square.
  /// Otherwise it solves the problem of SvmSolver. It refers to `rows`.
  LinearSolver(const SparseRows& rows, const Task& task, std::span<const Machine> machines, bool supervised);

  /// Starts from the last solution, so costs must come in rising order. It stops once the scores of the examples on the
  /// margin are off by less than `tolerance` on average, or after the work of `most_passes` over all examples.
  void solve(double cost, float tolerance, std::size_t most_passes);

  Lanes scores(std::size_t example) const;
  const Lanes& weights(std::size_t column) const { return columns_[column].weight; }
  float bias(std::size_t lane) const { return static_cast<float>(bias_[lane] - with_mean_[lane]); }

 private:
  using Sums = std::array<double, kMachineLanes>;
  struct Example {
    Lanes alpha;
    Lanes weight;  ///< signed
    Lanes with_mean;
    Lanes curvature;
  };
  /// Of one pass, over the alphas that are free to move.
  struct Violations {
    Lanes squares{};
    Lanes count{};
    float largest = 0;
  };

  void centre();
  /// Returns whether the example is so far from the margin that it can rest.
  bool improve(std::size_t i, float cost, float slack, Violations& violations);

  const SparseRows& rows_;
  bool squared_loss_;
  Random random_;
  Buffer<LaneColumn> columns_;
  Buffer<Example> examples_;
  std::vector<std::uint32_t> used_;
  Sums mean_square_{};
  Sums bias_{};
  Sums balance_{};    ///< the sum of the signed alphas, which must end at 0
  Sums with_mean_{};  ///< the product of the weights with the mean example
};

}  // namespace wortkern
