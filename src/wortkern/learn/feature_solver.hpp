#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "wortkern/learn/sparse_rows.hpp"
#include "wortkern/learn/svm_solver.hpp"

namespace wortkern {

/// Solves any problem of SvmSolver on explicit features, in time and memory linear in their number.
class FeatureSolver {
 public:
  /// The solver refers to `rows`.
  FeatureSolver(const SparseRows& rows, SvmSolver::Problem problem);

  /// Starts from the last solution, so costs must come in rising order.
  void solve(double cost, float tolerance = SvmSolver::kTolerance);

  std::span<const double> coefficients() const { return coefficients_; }
  double bias() const { return multiplier_ - with_mean_ + total_ * mean_square_; }
  double sum(std::size_t i) const;

 private:
  /// Returns how far the example's score was off.
  double improve(std::size_t i, double cost);
  void move(std::size_t i, double step);

  const SparseRows& rows_;
  SvmSolver::Problem problem_;
  std::vector<double> coefficients_;
  std::vector<double> weights_;     ///< by column
  std::vector<double> means_;       ///< each example's product with the mean one
  std::vector<double> curvatures_;  ///< each one's squared distance from it
  double mean_square_ = 0;
  double wanted_total_ = 0;
  double total_ = 0;      ///< of the coefficients
  double with_mean_ = 0;  ///< the product of the weights with the mean example
  double multiplier_ = 0;
};

/// The kernel value of an example with itself.
double square_of(const SparseRows& rows, std::size_t i);

/// What lets one algorithm run on the rows of a kernel or on features.
inline SvmSolver make_solver(KernelRows& kernel, SvmSolver::Problem problem) { return {kernel, std::move(problem)}; }
inline FeatureSolver make_solver(const SparseRows& rows, SvmSolver::Problem problem) {
  return {rows, std::move(problem)};
}
inline bool serves_threads(const KernelRows& kernel) { return kernel.is_whole(); }
inline bool serves_threads(const SparseRows& /*rows*/) { return true; }

}  // namespace wortkern
