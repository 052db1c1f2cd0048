// A resample draws m - 1 of a stratum's m units (Rao and Wu 1988). That makes the variance right even for two units,
// and leaves something of every stratum out of the bag.
//
// An accuracy is a weighted sum of hits, and neighbouring settings differ in few texts. So a setting costs one short
// vector addition for each text that changed.
#include "wortkern/metrics/resamples.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wortkern {

HitChanges hit_changes(std::span<const std::uint8_t> before, const Hits& after, const Strata& design) {
  HitChanges changes;
  for (std::size_t text = 0; text < after.size(); ++text) {
    if (after[text] == (before.empty() ? 0 : before[text])) continue;
    (after[text] != 0 ? changes.gained : changes.lost).push_back(design.unit_of_text[text]);
  }
  return changes;
}

Resamples::Resamples(const Strata& design, BagUse use, std::uint64_t seed) : weights_(design.unit_sizes.size()) {
  Random random(seed);
  for (const Strata::Stratum& stratum : design.strata) {
    draw(stratum, use, random);
    weigh(design, stratum);
  }
}

void Resamples::draw(const Strata::Stratum& stratum, BagUse use, Random& random) {
  const auto weights = std::span(weights_).subspan(stratum.first_unit, stratum.units);
  // Among a few units, one drawn twice or thrice would make the choice alone, and far worse than the real one is made.
  // So about as many as a bootstrap would reach are drawn without replacement.
  constexpr std::size_t kFewUnits = 10;
  if (use == BagUse::kChoice && stratum.units > 1 && stratum.units < kFewUnits) {
    const std::size_t drawn = (3 * stratum.units + 2) / 5;
    std::vector<std::size_t> order(stratum.units);
    std::iota(order.begin(), order.end(), 0);
    for (std::size_t r = 0; r < kCount; ++r) {
      random.shuffle(order);
      for (const std::size_t unit : std::span(order).first(drawn)) weights[unit][kInBag + r] = 1;
    }
    return;
  }
  for (std::size_t draws = 1; draws < stratum.units; ++draws) {
    for (std::size_t r = 0; r < kCount; ++r) ++weights[random.below(stratum.units)][kInBag + r];
  }
}

void Resamples::weigh(const Strata& design, const Strata::Stratum& stratum) {
  const auto weights = std::span(weights_).subspan(stratum.first_unit, stratum.units);
  const auto sizes = std::span(design.unit_sizes).subspan(stratum.first_unit, stratum.units);
  Lanes totals{};
  for (std::size_t unit = 0; unit < stratum.units; ++unit) {
    Lanes counts = weights[unit];
    for (std::size_t r = 0; r < kCount; ++r) {
      counts[kOutOfBag + r] = counts[kUnbiased + r] = counts[kInBag + r] == 0 ? 1 : 0;
    }
    for (std::size_t lane = 0; lane < kUnbiased; ++lane) totals[lane] += counts[lane] * sizes[unit];
    for (std::size_t lane = kUnbiased; lane < totals.size(); ++lane) totals[lane] += counts[lane];
    weights[unit] = counts;
  }

  const auto texts = static_cast<double>(design.unit_of_text.size());
  Lanes factors{};
  for (std::size_t lane = 0; lane < factors.size(); ++lane) {
    const double whole = lane < kUnbiased ? kScale * static_cast<double>(stratum.texts)
                                          : kUnbiasedScale * static_cast<double>(stratum.units);
    factors[lane] = static_cast<std::uint32_t>(std::llround(whole / texts / std::max(totals[lane], 1U)));
  }
  for (Lanes& counts : weights) {
    for (std::size_t lane = 0; lane < factors.size(); ++lane) counts[lane] *= factors[lane];
  }
}

void Resamples::apply(const HitChanges& changes) {
  Lanes sums = sums_;  // a copy stays in registers
  for (const std::uint32_t unit : changes.gained) {
    for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += weights_[unit][lane];
  }
  for (const std::uint32_t unit : changes.lost) {
    for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] -= weights_[unit][lane];
  }
  sums_ = sums;
}

}  // namespace wortkern
