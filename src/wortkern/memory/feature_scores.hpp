#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/memory/number_bins.hpp"

namespace wortkern {

/// How much a feature says about the class.
struct FeatureScores {
  double operator[](FeatureWeighting weighting) const;

  std::size_t values = 0;
  double info_gain = 0;
  double split_info = 0;
  double gain_ratio = 0;
  double chi_square = 0;
  double shared_variance = 0;
  double deviation = 0;
};

/// Of the frequencies of the classes, in bits.
double class_entropy(std::span<const std::uint32_t> class_counts);

FeatureScores score_feature(const Feature& feature, std::span<const std::uint32_t> class_counts, std::size_t bins);

/// A feature's weight without one instance, in time that does not grow with a large feature's values.
class HeldOutWeight {
 public:
  /// The feature must outlive this.
  HeldOutWeight(const Feature& feature, std::span<const std::uint32_t> class_counts, const MemoryOptions& options);

  /// `class_counts` and their `entropy` are those without the instance.
  double operator()(Value value, Symbol label, std::span<const std::uint32_t> class_counts, double entropy) const;

  /// What one value adds to the entropy that remains, and to the split info.
  struct Terms {
    double entropy = 0;
    double split = 0;
  };

 private:
  double chi_square_without(Value value, Symbol label, std::span<const std::uint32_t> class_counts) const;

  const ValueTable* table_;
  FeatureWeighting weighting_;
  double total_;
  std::optional<NumberBins> bins_;
  FeatureScores whole_;
  std::vector<Terms> terms_;
  Terms sum_;
  /// For each class, the sum over the values of count squared by frequency.
  std::vector<double> squares_;
};

}  // namespace wortkern
