#include "wortkern/learn/vector_kernel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/random.hpp"
#include "wortkern/base/suggestion.hpp"

namespace wortkern {
namespace {

using enum VectorKernel::Kind;
constexpr std::array<std::string_view, 4> kNames{"linear", "polynomial", "gaussian", "laplacian"};

std::string near_name(std::string_view text) {
  return suggestion(text.substr(0, text.find(':')), {kNames.begin(), kNames.end()});
}

bool uses_distance(const VectorKernel& kernel) { return kernel.kind >= kGaussian; }

/// From the dot product or the squared distance.
double value_of(const VectorKernel& kernel, double sum) {
  if (kernel.kind == kLinear) return sum;
  if (kernel.kind == kPolynomial) return std::pow(sum + 1, kernel.parameter);
  const double exponent = kernel.parameter * (kernel.kind == kGaussian ? sum : std::sqrt(sum));
  return exponent > 60 ? 0 : std::exp(static_cast<float>(-exponent));  // denormal numbers would slow all products
}

double median_squared_distance(const Matrix<double>& points, const std::vector<double>& factors) {
  constexpr std::size_t kPairs = 20'000;
  std::vector<double> squares;
  Random random(1);
  for (std::size_t pair = 0; pair < kPairs; ++pair) {
    const double* first = points[random.below(points.rows())];
    const double* second = points[random.below(points.rows())];
    double square = 0;
    for (std::size_t k = 0; k < factors.size(); ++k) square += std::pow((first[k] - second[k]) * factors[k], 2);
    if (square > 0) squares.push_back(square);
  }
  const auto middle = squares.begin() + std::ssize(squares) / 2;
  std::ranges::nth_element(squares, middle);
  return squares.empty() ? 1 : *middle;
}

}  // namespace

bool names_vector_kernel(std::string_view text) {
  return std::ranges::count(kNames, text.substr(0, text.find(':'))) > 0 || !near_name(text).empty();
}

VectorKernel parse_vector_kernel(std::string_view text) {
  const std::size_t colon = text.find(':');
  const std::size_t index = std::ranges::find(kNames, text.substr(0, colon)) - kNames.begin();
  VectorKernel kernel{static_cast<VectorKernel::Kind>(index), index == 1 ? 2.0 : 0.0};
  if (colon != std::string_view::npos) kernel.parameter = parse_number(text.substr(colon + 1)).value_or(0);
  const double given = kernel.parameter;
  const bool is_sound = colon == std::string_view::npos || (uses_distance(kernel) && given > 0) ||
                        (kernel.kind == kPolynomial && given >= 1 && given <= 20 && given == std::floor(given));
  if (index < kNames.size() && is_sound) return kernel;
  throw UsageError(fmt::format(
      "the kernels for --columns are linear, polynomial:D with a whole D from 1 to 20, and gaussian:S and laplacian:S "
      "with an S above 0, not '{}'{}",
      text, index < kNames.size() ? "" : near_name(text)));
}

std::string to_string(const VectorKernel& kernel) {
  const std::string name(kNames.at(static_cast<std::size_t>(kernel.kind)));
  return kernel.parameter > 0 ? fmt::format("{}:{}", name, kernel.parameter) : name;
}

FittedKernel FittedKernel::fit(VectorKernel kernel, const Matrix<double>& points, bool scale) {
  FittedKernel fitted{kernel, std::vector(points.columns(), 0.0), std::vector(points.columns(), 1.0)};
  const auto count = static_cast<double>(points.rows());
  for (std::size_t k = 0; scale && k < points.columns(); ++k) {
    double mean = 0;
    double squares = 0;
    for (std::size_t i = 0; i < points.rows(); ++i) {  // Welford's method, under which a constant column gives 0
      const double step = points[i][k] - mean;
      mean += step / static_cast<double>(i + 1);
      squares += step * (points[i][k] - mean);
    }
    fitted.means[k] = mean;
    if (squares > 0) fitted.factors[k] = std::sqrt((count - 1) / squares);
  }
  if (uses_distance(kernel) && kernel.parameter == 0) {
    const double square = median_squared_distance(points, fitted.factors);
    const double sigma = 1 / (kernel.kind == kGaussian ? square : std::sqrt(square));
    fitted.kernel.parameter = parse_number(fmt::format("{:.3g}", sigma)).value_or(1);  // so that it can be typed
  }
  return fitted;
}

Matrix<float> FittedKernel::between(const Matrix<double>& rows, const Matrix<double>& columns) const {
  Matrix<double> by_dimension(means.size(), columns.rows());
  for (std::size_t i = 0; i < columns.rows(); ++i) {
    for (std::size_t k = 0; k < means.size(); ++k) by_dimension[k][i] = (columns[i][k] - means[k]) * factors[k];
  }
  Matrix<float> values(rows.rows(), columns.rows());
  parallel_ranges(rows.rows(), 32, [&](std::size_t begin, std::size_t end) {
    std::vector<double> sums;
    for (std::size_t row = begin; row < end; ++row) {
      sums.assign(columns.rows(), 0);
      for (std::size_t k = 0; k < means.size(); ++k) {
        const double own = (rows[row][k] - means[k]) * factors[k];
        const double* others = by_dimension[k];
        if (uses_distance(kernel)) {
          for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += (own - others[i]) * (own - others[i]);
        } else {
          for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += own * others[i];
        }
      }
      for (std::size_t i = 0; i < sums.size(); ++i) {
        const double value = value_of(kernel, sums[i]);
        if (!(std::abs(value) <= 1e30))
          throw InputError(to_string(kernel) + " gives values beyond 1e30; scale the columns, or lower the degree");
        values[row][i] = static_cast<float>(value);
      }
    }
  });
  return values;
}

std::vector<double> FittedKernel::diagonal(const Matrix<double>& points) const {
  std::vector<double> values;
  for (std::size_t i = 0; i < points.rows(); ++i) {
    double sum = 0;
    for (std::size_t k = 0; !uses_distance(kernel) && k < means.size(); ++k)
      sum += std::pow((points[i][k] - means[k]) * factors[k], 2);
    values.push_back(value_of(kernel, sum));
  }
  return values;
}

}  // namespace wortkern
