#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/base/random.hpp"
#include "wortkern/metrics/estimate.hpp"
#include "wortkern/metrics/strata.hpp"

namespace wortkern {

/// How one setting's hits differ from those of the setting before: a unit for each text.
struct HitChanges {
  std::vector<std::uint32_t> gained;
  std::vector<std::uint32_t> lost;
};

/// An empty `before` has no hits.
HitChanges hit_changes(std::span<const std::uint8_t> before, const Hits& after, const Strata& design);

/// What the bag is for: the variance of its own accuracy, or picking a setting to score on the rest.
enum class BagUse : std::uint8_t { kVariance, kChoice };

/// A few bootstrap resamples side by side, and one setting's accuracy in each. It starts with no hits.
class Resamples {
 public:
  static constexpr std::size_t kCount = 8;

  Resamples(const Strata& design, BagUse use, std::uint64_t seed);

  /// Moves on to the next setting.
  void apply(const HitChanges& changes);

  /// Accuracies in which each stratum counts as much as in the whole corpus.
  double in_bag(std::size_t resample) const { return sums_[kInBag + resample] / kScale; }
  double out_of_bag(std::size_t resample) const { return sums_[kOutOfBag + resample] / kScale; }
  /// The hits out of the bag, scaled up by the number of units and not of texts (Horvitz and Thompson).
  /// It is noisier than `out_of_bag`, but its mean is the plain accuracy however uneven the groups are.
  double unbiased(std::size_t resample) const { return sums_[kUnbiased + resample] / kUnbiasedScale; }

 private:
  static constexpr std::size_t kInBag = 0;
  static constexpr std::size_t kOutOfBag = kCount;
  static constexpr std::size_t kUnbiased = 2 * kCount;
  // Fixed point, so that taking a hit back is exact.
  static constexpr double kScale = 0x1p31;
  static constexpr double kUnbiasedScale = 0x1p26;  // this one may exceed 1
  using Lanes = std::array<std::uint32_t, 3 * kCount>;

  void draw(const Strata::Stratum& stratum, BagUse use, Random& random);
  /// Turns the counts of the draws into weights.
  void weigh(const Strata& design, const Strata::Stratum& stratum);

  std::vector<Lanes> weights_;  ///< of one hit, by unit
  Lanes sums_{};
};

}  // namespace wortkern
