// Rasmussen and Williams 2006, algorithm 2.1. Only the final fit pays for a Cholesky factor: the noise is chosen with
// conjugate gradients, for which all folds share each pass over the matrix.
#include "wortkern/learn/gaussian_process.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "wortkern/base/error.hpp"
#include "wortkern/learn/kernel_products.hpp"
#include "wortkern/learn/matrix_product.hpp"

namespace wortkern {
namespace {

using Dense = Eigen::MatrixXd;
using Eigen::Index;
constexpr Index kBlock = 192;

/// A row for each fold, with zeros for its own examples.
Vectors solve_folds(const Matrix<float>& kernel, const Task& task, Vectors residuals, double noise) {
  constexpr int kMostSteps = 1000;
  const std::size_t size = kernel.rows();
  Vectors solutions(residuals.rows(), size);
  Vectors directions = residuals;
  std::vector<double> squares;
  for (std::size_t fold = 0; fold < residuals.rows(); ++fold)
    squares.push_back(dot(residuals[fold], residuals[fold], size));
  const double enough = 1e-7 * static_cast<double>(size);
  for (int step = 0; step < kMostSteps && std::ranges::max(squares) > enough; ++step) {
    Vectors products = multiply(directions, kernel);
    for (std::size_t fold = 0; fold < squares.size(); ++fold) {
      float* direction = directions[fold];
      float* product = products[fold];
      for (std::size_t i = 0; i < size; ++i)
        product[i] = task.folds[i] == fold ? 0 : product[i] + static_cast<float>(noise) * direction[i];
      const double curvature = dot(direction, product, size);
      if (squares[fold] <= enough || curvature <= 0) {
        squares[fold] = 0;
        std::fill_n(direction, size, 0);
        continue;
      }
      const auto length = static_cast<float>(squares[fold] / curvature);
      for (std::size_t i = 0; i < size; ++i) {
        solutions[fold][i] += length * direction[i];
        residuals[fold][i] -= length * product[i];
      }
      const double square = dot(residuals[fold], residuals[fold], size);
      const auto kept = static_cast<float>(square / squares[fold]);
      for (std::size_t i = 0; i < size; ++i) direction[i] = residuals[fold][i] + kept * direction[i];
      squares[fold] = square;
    }
  }
  return solutions;
}

Errors cross_validate(const Matrix<float>& kernel, const Task& task, std::span<const double> targets, double noise) {
  const std::vector<double> means = means_without_folds(task, targets);
  Vectors centred(task.fold_count, targets.size());
  for (std::size_t fold = 0; fold < means.size(); ++fold) {
    for (std::size_t i = 0; i < targets.size(); ++i)
      centred[fold][i] = task.folds[i] == fold ? 0 : static_cast<float>(targets[i] - means[fold]);
  }
  const Vectors guesses = multiply(solve_folds(kernel, task, std::move(centred), noise), kernel);
  return held_out_errors(task, targets,
                         [&](std::size_t i) { return means[task.folds[i]] + guesses[task.folds[i]][i]; });
}

template <class Use>
void for_each_block(Index begin, Index end, const Use& use) {
  parallel_ranges(end - begin, kBlock, [&](std::size_t first, std::size_t last) {
    use(begin + static_cast<Index>(first), static_cast<Index>(last - first));
  });
}

/// In place, in the lower triangle. Eigen's own blocks would use one thread.
void factorize(Dense& matrix) {
  const Index size = matrix.rows();
  for (Index at = 0; at < size; at += kBlock) {
    const Index width = std::min(kBlock, size - at);
    const Eigen::LLT<Dense> corner(matrix.block(at, at, width, width));
    if (corner.info() != Eigen::Success)
      throw InputError("the kernel's rounding errors outweigh so little noise; raise --noise");
    matrix.block(at, at, width, width) = corner.matrixL();
    for_each_block(at + width, size, [&](Index first, Index count) {
      corner.matrixU().solveInPlace<Eigen::OnTheRight>(matrix.block(first, at, count, width));
    });
    for_each_block(at + width, size, [&](Index first, Index count) {
      matrix.block(first, first, size - first, count).noalias() -=
          matrix.block(first, at, size - first, width) * matrix.block(first, at, count, width).transpose();
    });
  }
}

Matrix<float> inverse_of(const Dense& factor) {
  Matrix<float> inverse(factor.rows(), factor.rows());
  for_each_block(0, factor.rows(), [&](Index first, Index count) {
    const Index rest = factor.rows() - first;
    Dense columns = Dense::Identity(rest, count);
    factor.bottomRightCorner(rest, rest).triangularView<Eigen::Lower>().solveInPlace(columns);
    for (Index i = 0; i < rest; ++i) {
      // Denormal numbers would slow all products.
      for (Index k = 0; k < count; ++k)
        inverse[first + i][first + k] = std::abs(columns(i, k)) < 1e-12 ? 0 : static_cast<float>(columns(i, k));
    }
  });
  return inverse;
}

}  // namespace

GaussianProcess train_gaussian_process(const Matrix<float>& kernel, const Task& task, std::span<const double> targets,
                                       std::span<const double> noises, bool calibrates) {
  Regression fit = choose_parameter(noises, [&](double noise) { return cross_validate(kernel, task, targets, noise); });
  Uncertainty uncertainty{.noise = fit.parameter, .order = std::vector<std::uint32_t>(targets.size())};
  // With the first fold last, the factor's corner is that of the fold's covariance, given the others.
  std::vector<std::uint32_t>& order = uncertainty.order;
  std::iota(order.begin(), order.end(), 0);
  const auto is_kept = [&](std::uint32_t i) { return task.folds[i] != 0; };
  const Index held_out = order.end() - std::stable_partition(order.begin(), order.end(), is_kept);

  const Index size = std::ssize(order);
  Dense factor = Dense::Zero(size, size);
  Dense weights(size, 1);
  for (Index k = 0; k < size; ++k) {
    for (Index i = k; i < size; ++i) factor(i, k) = kernel[order[k]][order[i]];
    factor(k, k) += uncertainty.noise;
    weights(k, 0) = targets[order[k]];
  }
  factorize(factor);
  factor.triangularView<Eigen::Lower>().solveInPlace(weights);
  factor.transpose().triangularView<Eigen::Upper>().solveInPlace(weights);
  fit.machines = {Scores(order.size(), 2), Scores(1, 2)};
  for (Index k = 0; k < size; ++k) fit.machines.weights[order[k]][0] = static_cast<float>(weights(k, 0));

  if (calibrates) {
    double variances = 0;
    for (Index k = size - held_out; k < size; ++k) variances += factor.col(k).tail(size - k).squaredNorm();
    uncertainty.amplitude = std::pow(fit.errors.root_mean_square(), 2) * static_cast<double>(held_out) / variances;
  }
  uncertainty.inverse_factor = inverse_of(factor);
  return {std::move(fit), std::move(uncertainty)};
}

std::vector<double> Uncertainty::deviations(const Matrix<float>& block, std::span<const double> diagonal) const {
  Matrix<float> columns(order.size(), block.rows());
  for (std::size_t k = 0; k < order.size(); ++k) {
    for (std::size_t i = 0; i < block.rows(); ++i) columns[k][i] = block[i][order[k]];
  }
  const Matrix<float> known = multiply(inverse_factor, columns);
  std::vector<double> result(diagonal.begin(), diagonal.end());
  for (std::size_t k = 0; k < order.size(); ++k) {
    for (std::size_t i = 0; i < result.size(); ++i) result[i] -= static_cast<double>(known[k][i]) * known[k][i];
  }
  for (double& value : result) value = std::sqrt(amplitude * (std::max(value, 0.0) + noise));
  return result;
}

void Uncertainty::save(BinaryWriter& writer) const {
  writer.write(noise, amplitude, order);
  for (std::size_t k = 0; k < order.size(); ++k)
    writer.write(std::vector(inverse_factor[k], inverse_factor[k] + k + 1));
}

Uncertainty Uncertainty::load(BinaryReader& reader) {
  Uncertainty loaded;
  reader.read(loaded.noise, loaded.amplitude, loaded.order);
  const std::size_t size = loaded.order.size();
  // A first pass finds out whether the rows are there, before their number is squared.
  std::vector<float> row;
  BinaryReader ahead = reader;
  for (std::size_t k = 0; k < size; ++k) {
    ahead.read(row);
    reader.require(row.size() == k + 1 && loaded.order[k] < size);
  }
  loaded.inverse_factor = Matrix<float>(size, size);
  for (std::size_t k = 0; k < size; ++k) {
    reader.read(row);
    std::ranges::copy(row, loaded.inverse_factor[k]);
  }
  return loaded;
}

}  // namespace wortkern
