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

void remove_share(const float* unit, float* vector, std::size_t size) {
  const auto share = static_cast<float>(dot(vector, unit, size));
  for (std::size_t i = 0; i < size; ++i) vector[i] -= share * unit[i];
}

/// Lanczos' method without restarts, for the ends of a spectrum. Spectra gives no value that has not converged.
Eigen::VectorXd ritz_values(std::size_t size, const Product& times, std::size_t steps) {
  std::vector<Vectors> basis;
  Dense projected = Dense::Zero(static_cast<Eigen::Index>(steps), static_cast<Eigen::Index>(steps));
  Vectors next(1, size);
  std::generate_n(next[0], size, [random = Random(steps)]() mutable { return random.fraction() - 0.5; });
  while (basis.size() < steps) {
    const double before = dot(next[0], next[0], size);
    for (std::size_t i = 0; i < 2 * basis.size(); ++i)
      remove_share(basis[i % basis.size()][0], next[0], size);  // twice, against rounding
    const double after = dot(next[0], next[0], size);
    if (after <= 1e-13 * before) break;
    std::transform(next[0], next[0] + size, next[0], [factor = 1 / std::sqrt(after)](float x) { return x * factor; });
    const auto row = std::ssize(basis);
    next = times(basis.emplace_back(std::move(next)));
    for (Eigen::Index i = 0; i <= row; ++i) projected(row, i) = dot(next[0], basis[i][0], size);
  }
  return Solver(projected.topLeftCorner(std::ssize(basis), std::ssize(basis)), Eigen::EigenvaluesOnly).eigenvalues();
}

Eigenpairs dense_eigenpairs(const Operator& matrix, std::size_t count) {
  Eigenpairs pairs{.vectors = Vectors(count, matrix.size)};
  const Solver solver(whole_matrix(matrix.size, matrix.times));
  for (Eigen::Index i = matrix.rows() - 1; pairs.values.size() < count; --i)
    add_pair(solver.eigenvalues()[i], &solver.eigenvectors()(0, i), pairs);
  return pairs;
}

/// Counts its products in `steps`. A short basis ends soonest where eigenvalues stand apart. Where they crowd, it
/// takes the whole matrix or a long basis.
Eigenpairs converge(Operator shifted, std::size_t count, std::size_t& steps) {
  constexpr Eigen::Index kShort = 10;
  constexpr std::size_t kLargestDense = 1200;
  const auto wanted = static_cast<Eigen::Index>(count);
  for (const Eigen::Index spare : {kShort, 15 * kShort}) {
    Spectra::SymEigsSolver<Operator> solver(shifted, wanted, 2 * wanted + spare);
    // Another start each time, or a copy that was missed would be missed again.
    std::vector<double> start(shifted.size);
    std::ranges::generate(start, [random = Random(steps + 1000)]() mutable { return random.fraction() - 0.5; });
    solver.init(start.data());
    solver.compute(Spectra::SortRule::LargestAlge, spare == kShort ? 15 : 300, spare == kShort ? 1e-5 : 1e-6);
    if (solver.info() != Spectra::CompInfo::Successful) {
      if (shifted.size <= kLargestDense) return dense_eigenpairs(shifted, count);
      continue;
    }
    steps += solver.num_operations();
    const Eigen::VectorXd values = solver.eigenvalues();
    const Dense vectors = solver.eigenvectors();
    Eigenpairs pairs{.vectors = Vectors(count, shifted.size)};
    for (Eigen::Index i = 0; i < wanted; ++i) add_pair((values[i] - 1) * shifted.scale, &vectors(0, i), pairs);
    return pairs;
  }
  throw std::runtime_error(
      "the eigenvectors do not converge, as the items fall into very many parts; try a wider kernel");
}

}  // namespace

Eigenpairs largest_eigenpairs(std::size_t size, const Product& times, std::size_t count, double scale) {
  constexpr std::size_t kAlwaysDense = 200;
  if (size <= std::max(kAlwaysDense, 4 * count)) return dense_eigenpairs({size, times, scale}, count);
  std::size_t steps = 0;
  Eigenpairs pairs = converge({size, times, scale}, count, steps);
  const std::size_t probes = std::min<std::size_t>(steps / 3, 100);
  // One starting vector finds each eigenvalue once, but a graph has a copy of its largest for each of its parts.
  const Product times_the_rest = [&](const Vectors& vector) {
    Vectors product = times(vector);
    for (std::size_t i = 0; i < count; ++i) remove_share(pairs.vectors[i], product[0], size);
    return product;
  };
  for (std::size_t round = 1; round < count && probes > 0; ++round) {
    const double limit = std::max(pairs.values.back(), 0.0) + 1e-4 * pairs.values.front();
    if (ritz_values(size, times_the_rest, probes + round).maxCoeff() <= limit) break;
    const Eigenpairs missed = converge({size, times_the_rest, scale}, 1, steps);
    std::size_t place = count - 1;
    for (; place > 0 && pairs.values[place - 1] < missed.values[0]; --place) {
      pairs.values[place] = pairs.values[place - 1];
      std::copy_n(pairs.vectors[place - 1], size, pairs.vectors[place]);
    }
    pairs.values[place] = missed.values[0];
    std::copy_n(missed.vectors[0], size, pairs.vectors[place]);
  }
  return pairs;
}

double lowest_eigenvalue_bound(std::size_t size, const Product& times) {
  constexpr std::size_t kLargestDense = 600;
  constexpr std::size_t kSteps = 24;
  const Eigen::VectorXd values = size <= kLargestDense
                                     ? Solver(whole_matrix(size, times), Eigen::EigenvaluesOnly).eigenvalues()
                                     : ritz_values(size, times, kSteps);
  return values.minCoeff() + 1e-6 * values.maxCoeff();  // products are exact only to a share of the largest
}

}  // namespace wortkern
