#pragma once

#include <cstddef>

// The two passes over all examples that make up a step of the SVM solver.
namespace wortkern {

/// Aligned arrays of `size` values, a multiple of 16.
struct SmoArrays {
  std::size_t size;
  float* gradient;
  const float* rise_barrier;  ///< 0 where the coefficient can rise, else minus infinity
  const float* fall_barrier;  ///< 0 where the coefficient can fall, else infinity
  const float* diagonal;
};

/// Stands in for a curvature that is not positive, as between two equal texts.
inline constexpr float kLeastCurvature = 1e-6F;

struct SmoChoice {
  std::size_t index;
  float gradient;
};

/// Adds `step * (fallen - risen)` to the gradient, and returns its largest value among the examples that can rise.
SmoChoice update_and_choose_riser(const SmoArrays& arrays, const float* risen, const float* fallen, float step);

/// The example whose fall gains most together with `riser`, and the smallest gradient of any that can fall.
SmoChoice choose_faller(const SmoArrays& arrays, SmoChoice riser, const float* riser_row);

}  // namespace wortkern
