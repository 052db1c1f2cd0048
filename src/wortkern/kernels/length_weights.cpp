#include "wortkern/kernels/length_weights.hpp"

#include <cmath>

#include "wortkern/kernels/substring_index.hpp"

namespace wortkern {

LengthWeights::LengthWeights(const Kernel& kernel) : longest_(kAnyLength), base_(kernel.decay) {
  const std::size_t length = std::min(kernel.length, kAnyLength);
  if (kernel.kind == KernelKind::kBag) longest_ = 1;
  if (kernel.kind == KernelKind::kBounded) longest_ = length;
  if (kernel.kind == KernelKind::kSpectrum) shortest_ = longest_ = length;
  if (kernel.kind == KernelKind::kLength) shape_ = Shape::kRising;
  if (kernel.kind == KernelKind::kExponential && base_ > 1) {
    shape_ = Shape::kFalling;
    constexpr std::size_t kTabulated = 2048;
    for (std::size_t i = 0; i < kTabulated; ++i) {
      powers_.push_back(power(i));
      series_.push_back(series(i));
    }
  }
}

double LengthWeights::power(std::size_t length) const { return std::pow(base_, -static_cast<double>(length)); }

// The geometric series, in a form that loses no digits for a base near 1.
double LengthWeights::series(std::size_t count) const {
  return -std::expm1(-static_cast<double>(count) * std::log1p(base_ - 1)) / (base_ - 1);
}

}  // namespace wortkern
