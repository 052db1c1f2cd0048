// The one file that includes Eigen's solvers and Spectra, which are slow to compile.
#include "wortkern/learn/eigenpairs.hpp"

#include <Spectra/SymEigsSolver.h>

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <stdexcept>

#include "wortkern/base/random.hpp"

namespace wortkern {
namespace {

using Dense = Eigen::MatrixXd;
using Solver = Eigen::SelfAdjointEigenSolver<Dense>;

/// Spectra's view of a product, divided by `scale` and shifted by 1, so that its tolerance holds near 0 too.
struct Operator {
  using Scalar = double;

  Eigen::Index rows() const { return static_cast<Eigen::Index>(size); }
  Eigen::Index cols() const { return rows(); }
  void perform_op(const double* in, double* out) const {
    Vectors vector(1, size);
    std::copy_n(in, size, vector[0]);
    vector = times(vector);
    for (std::size_t i = 0; i < size; ++i) out[i] = vector[0][i] / scale + in[i];
  }

  std::size_t size;
  const Product& times;
  double scale;
};

Dense whole_matrix(std::size_t size, const Product& times) {
  Vectors identity(size, size);
  for (std::size_t i = 0; i < size; ++i) identity[i][i] = 1;
  const Vectors values = times(identity);
  Dense matrix(size, size);
  for (std::size_t i = 0; i < size; ++i) std::copy_n(values[i], size, &matrix(0, static_cast<Eigen::Index>(i)));
  return matrix;
}

void add_pair(double value, const double* vector, Eigenpairs& pairs) {
  const double* end = vector + pairs.vectors.columns();
  const double sign = *std::ranges::max_element(vector, end, {}, [](double x) { return std::abs(x); }) < 0 ? -1 : 1;
  std::transform(vector, end, pairs.vectors[pairs.values.size()], [&](double x) { return sign * x; });
  pairs.values.push_back(value);
}

}  // namespace

Eigenpairs largest_eigenpairs(std::size_t size, const Product& times, std::size_t count, double scale) {
  constexpr std::size_t kLargestDense = 200;
  constexpr double kTolerance = 1e-5;
  Eigenpairs pairs{.vectors = Vectors(count, size)};
  const auto wanted = static_cast<Eigen::Index>(count);
  if (size <= std::max(kLargestDense, 4 * count)) {
    const Solver solver(whole_matrix(size, times));
    for (auto i = static_cast<Eigen::Index>(size); pairs.values.size() < count; --i)
      add_pair(solver.eigenvalues()[i - 1], &solver.eigenvectors()(0, i - 1), pairs);
    return pairs;
  }
  Operator shifted{size, times, scale};
  // A short basis ends soonest where eigenvalues stand apart; where they crowd, it takes a long one.
  for (const Eigen::Index spare : {10, 120}) {
    Spectra::SymEigsSolver<Operator> solver(shifted, wanted, 2 * wanted + spare);
    solver.init();
    solver.compute(Spectra::SortRule::LargestAlge, spare == 10 ? 15 : 300, kTolerance);
    if (solver.info() != Spectra::CompInfo::Successful) continue;
    const Eigen::VectorXd values = solver.eigenvalues();
    const Dense vectors = solver.eigenvectors();
    for (Eigen::Index i = 0; i < wanted; ++i) add_pair((values[i] - 1) * scale, &vectors(0, i), pairs);
    return pairs;
  }
  throw std::runtime_error("the eigenvectors do not converge, as hardly any texts are alike; try another kernel");
}

// Lanczos' method without restarts. Spectra gives no value that has not converged, and in a sound matrix the lowest
// ones crowd near 0 and never would.
double lowest_eigenvalue_bound(std::size_t size, const Product& times) {
  constexpr std::size_t kLargestDense = 600;
  constexpr std::size_t kSteps = 24;
  if (size <= kLargestDense) return Solver(whole_matrix(size, times), Eigen::EigenvaluesOnly).eigenvalues()[0];
  std::vector<Vectors> basis;
  Dense projected = Dense::Zero(kSteps, kSteps);
  Vectors next(1, size);
  std::generate_n(next[0], size, [random = Random(1)]() mutable { return random.fraction() - 0.5; });
  while (basis.size() < kSteps) {
    const double before = dot(next[0], next[0], size);
    for (std::size_t i = 0; i < 2 * basis.size(); ++i) {  // twice, against rounding
      const float* earlier = basis[i % basis.size()][0];
      const auto share = static_cast<float>(dot(next[0], earlier, size));
      for (std::size_t k = 0; k < size; ++k) next[0][k] -= share * earlier[k];
    }
    const double after = dot(next[0], next[0], size);
    if (after <= 1e-13 * before) break;
    std::transform(next[0], next[0] + size, next[0], [factor = 1 / std::sqrt(after)](float x) { return x * factor; });
    const auto row = std::ssize(basis);
    next = times(basis.emplace_back(std::move(next)));
    for (Eigen::Index i = 0; i <= row; ++i) projected(row, i) = dot(next[0], basis[i][0], size);
  }
  // The product of two long vectors is exact only to a share of the largest eigenvalue.
  const Eigen::VectorXd values = Solver(projected, Eigen::EigenvaluesOnly).eigenvalues();
  return values[0] + 1e-6 * values[kSteps - 1];
}

}  // namespace wortkern
