#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

// docs/timbl.md defines each of these.
namespace wortkern {

enum class MemoryAlgorithm : std::uint8_t { kIb1, kIgTree, kTribl, kIb2, kTribl2 };

enum class Metric : std::uint8_t {
  kOverlap,
  kValueDifference,
  kJeffrey,
  kJensenShannon,
  kLevenshtein,
  kDice,
  kNumeric,
  kEuclidean,
  kCosine,
  kDotProduct,
  kIgnore,
};

inline bool compares_classes(Metric metric) {
  return metric >= Metric::kValueDifference && metric <= Metric::kJensenShannon;
}
inline bool compares_numbers(Metric metric) { return metric >= Metric::kNumeric && metric <= Metric::kDotProduct; }
inline bool compares_vectors(Metric metric) { return metric == Metric::kCosine || metric == Metric::kDotProduct; }

enum class FeatureWeighting : std::uint8_t { kNone, kGainRatio, kInfoGain, kChiSquare, kSharedVariance, kDeviation };

/// How a neighbour's vote falls with its distance.
enum class Decay : std::uint8_t { kNone, kInverseDistance, kInverseLinear, kExponential };

/// What the features are sorted by, highest first.
struct TreeOrder {
  enum class Factor : std::uint8_t { kOne, kPerValue, kTimesSplitInfo, kPerSplitInfo };
  FeatureWeighting measure = FeatureWeighting::kGainRatio;
  Factor factor = Factor::kOne;
};

struct MemoryOptions {
  MemoryAlgorithm algorithm = MemoryAlgorithm::kIb1;
  Metric metric = Metric::kOverlap;
  /// One for each feature, in place of `metric`; or empty.
  std::vector<Metric> metrics;
  FeatureWeighting weighting = FeatureWeighting::kGainRatio;
  /// One for each feature, none negative, in place of `weighting`; or empty.
  std::vector<double> weights;
  /// Takes the least weight off all.
  bool diversify = false;
  /// How many of the nearest distances vote, with all instances at each.
  std::size_t k = 1;
  Decay decay = Decay::kNone;
  double decay_alpha = 1;
  double decay_beta = 1;
  /// Rarer values are compared by overlap, not by their classes.
  std::uint32_t least_frequency = 1;
  /// An instance equal to the query answers alone.
  bool exact_match = false;
  /// How many features TRIBL treats as a tree.
  std::size_t tribl_depth = 0;
  /// How many instances IB2 keeps unseen.
  std::size_t bootstrap = 0;
  /// For the weights of numeric features.
  std::size_t bins = 20;
  /// Leave-one-out keeps the weights and ranges of the whole set.
  bool sloppy = false;
  std::optional<TreeOrder> tree_order;
  /// All features in the order of the tree, in place of `tree_order`; or empty.
  std::vector<std::size_t> permutation;
};

}  // namespace wortkern
