#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace wortkern {

/// A number of at least 0 with a double's precision and no limit to speak of: a tree of n nodes has up to 2^n
/// fragments.
class WideNumber {
 public:
  WideNumber(double value = 0, std::int64_t exponent = 0) {
    int shift = 0;
    fraction_ = std::frexp(value, &shift);
    exponent_ = value == 0 ? kZeroExponent : exponent + shift;
  }

  /// Infinite or 0 if it is out of range.
  explicit operator double() const { return shifted(0); }

  WideNumber inverse_root() const {
    const std::int64_t even = exponent_ / 2 * 2;
    return {1 / std::sqrt(shifted(even)), -even / 2};
  }

  friend WideNumber operator*(WideNumber a, WideNumber b) {
    return {a.fraction_ * b.fraction_, a.exponent_ + b.exponent_};
  }
  friend WideNumber operator+(WideNumber a, WideNumber b) {
    const std::int64_t exponent = std::max(a.exponent_, b.exponent_);
    return {a.shifted(exponent) + b.shifted(exponent), exponent};
  }
  WideNumber& operator+=(WideNumber other) { return *this = *this + other; }
  WideNumber& operator*=(WideNumber other) { return *this = *this * other; }

 private:
  static constexpr std::int64_t kZeroExponent = -(std::int64_t{1} << 60);

  /// The value divided by 2 to the power of `exponent`.
  double shifted(std::int64_t exponent) const {
    return std::ldexp(fraction_, static_cast<int>(std::clamp<std::int64_t>(exponent_ - exponent, -2000, 2000)));
  }

  double fraction_;
  std::int64_t exponent_;
};

}  // namespace wortkern
