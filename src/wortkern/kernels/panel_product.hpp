#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/base/buffer.hpp"
#include "wortkern/kernels/features.hpp"
#include "wortkern/kernels/gram.hpp"

namespace wortkern {

struct CommonFeature {
  double weight;
  std::span<const Posting> postings;
  bool small;  ///< its weight and values are small whole numbers
};

/// Whether a feature is likely to fit 16-bit lanes. `largest_term` is the largest weight * value².
inline bool is_small_feature(double weight, bool whole_values, double largest_term) {
  return whole_values && largest_term <= 2048 && weight == static_cast<int>(weight);
}

/// Adds the share of a Gram matrix that comes from features in many documents; in a symmetric matrix, only below the
/// diagonal. `documents` is one more than the largest document in the postings.
void add_panel_product(std::span<CommonFeature> features, std::size_t documents, const GramRequest& request,
                       Matrix<float>& gram);
void add_panel_product(std::span<CommonFeature> features, std::size_t documents, const GramRequest& request,
                       Matrix<double>& gram);

}  // namespace wortkern
