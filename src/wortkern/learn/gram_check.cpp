#include "wortkern/learn/gram_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "wortkern/base/error.hpp"
#include "wortkern/learn/eigenpairs.hpp"
#include "wortkern/learn/matrix_product.hpp"

namespace wortkern {
namespace {

/// Of the two values on the diagonal, or of their median if that is larger. It lets values pass that were saved with
/// four decimals.
constexpr float kRounding = 1.5e-4F;

[[noreturn]] void refuse_as_indefinite(const std::string& name, const std::string& reason) {
  throw InputError(name, 0,
                   fmt::format("the matrix is not positive semidefinite: {}. A kernel matrix holds similarities; turn "
                               "distances d into exp(-d), and save values with at least five digits",
                               reason));
}

/// No value may differ from its mirror image, or exceed the geometric mean of its two diagonal ones.
void check_pairs(const std::string& name, const Matrix<float>& matrix, const std::vector<float>& sizes) {
  constexpr std::size_t kSquare = 64;
  const std::size_t size = matrix.rows();
  std::vector<float> norms(size);
  for (std::size_t i = 0; i < size; ++i)
    norms[i] = std::sqrt(std::max(matrix[i][i], 0.0F) + kRounding * sizes[i] * sizes[i]);
  const auto is_lopsided = [&](std::size_t i, std::size_t j) {
    return std::abs(matrix[i][j] - matrix[j][i]) > kRounding * sizes[i] * sizes[j];
  };
  const auto is_too_large = [&](std::size_t i, std::size_t j) { return std::abs(matrix[i][j]) > norms[i] * norms[j]; };
  std::vector<unsigned> lopsided(size);
  std::vector<unsigned> too_large(size);
  parallel_ranges(size, kSquare, [&](std::size_t begin, std::size_t end) {
    for (std::size_t first = 0; first < end; first += kSquare) {
      const std::size_t last = std::min(first + kSquare, size);
      for (std::size_t i = begin; i < end; ++i) {
        unsigned differing = 0;
        unsigned exceeding = 0;
        for (std::size_t j = first; j < last; ++j) differing += is_lopsided(i, j) ? 1 : 0;
        for (std::size_t j = first; j < last; ++j) exceeding += is_too_large(i, j) ? 1 : 0;
        lopsided[i] += differing;
        too_large[i] += exceeding;
      }
    }
  });
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; lopsided[i] > 0 && j < size; ++j) {
      if (!is_lopsided(i, j)) continue;
      throw InputError(
          name, 0,
          fmt::format("the matrix is not symmetric: row {0}, column {1} holds {2}, but row {1}, column {0} "
                      "holds {3}. Its rows and columns must be the same texts in the same order",
                      i + 1, j + 1, matrix[i][j], matrix[j][i]));
    }
  }
  for (std::size_t i = 0; i < size; ++i) {
    if (matrix[i][i] < -kRounding * sizes[i] * sizes[i])
      refuse_as_indefinite(name, fmt::format("row {} has {} on the diagonal", i + 1, matrix[i][i]));
    for (std::size_t j = 0; too_large[i] > 0 && j < size; ++j) {
      if (is_too_large(i, j))
        refuse_as_indefinite(name, fmt::format("items {} and {} are more alike than each is to itself", j + 1, i + 1));
    }
  }
}

}  // namespace

void check_gram(const std::string& name, const Matrix<float>& matrix) {
  if (matrix.rows() != matrix.columns()) {
    throw InputError(name, 0,
                     fmt::format("the matrix is not square: it has {} rows and {} columns, and must compare each text "
                                 "with each",
                                 matrix.rows(), matrix.columns()));
  }
  std::vector<float> sizes(matrix.rows());
  for (std::size_t i = 0; i < sizes.size(); ++i) sizes[i] = std::sqrt(std::abs(matrix[i][i]));
  std::vector<float> sorted = sizes;
  std::erase(sorted, 0.0F);
  std::ranges::sort(sorted);
  for (float& size : sizes) size = std::max(size, sorted.empty() ? 1 : sorted[sorted.size() / 2]);
  check_pairs(name, matrix, sizes);
  // Normalizing keeps the eigenvalues' signs, and lets no long text hide the others.
  const auto shrunk = [&](Vectors vectors) {
    for (std::size_t i = 0; i < vectors.rows(); ++i)
      std::transform(vectors[i], vectors[i] + sizes.size(), sizes.begin(), vectors[i], std::divides());
    return vectors;
  };
  const double lowest = lowest_eigenvalue_bound(
      sizes.size(), [&](const Vectors& vectors) { return shrunk(multiply(shrunk(vectors), matrix)); });
  // Errors of rounding add up like a random matrix, whose spectrum grows with the root of its size.
  if (lowest < -kRounding * std::sqrt(sizes.size()))
    refuse_as_indefinite(name, fmt::format("it has an eigenvalue of {:.3g} or less, once it is normalized", lowest));
}

}  // namespace wortkern
