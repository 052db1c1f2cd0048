// Bootstrap bias correction (Tsamardinos, Greasidou and Borboudakis 2018): each resample picks the setting that is
// best in the bag and scores it out of the bag. We subtract from the winner's plain accuracy how far those picks fall
// short of the winner there. That has the paper's mean, but is exact where there is nothing to choose.
//
// Percentiles of the resamples would collapse with few groups or no errors. So their variance only sets the effective
// number of texts (Korn and Graubard 1998) of a Wilson interval.
#include "wortkern/metrics/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "wortkern/base/random.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/metrics/resamples.hpp"
#include "wortkern/metrics/strata.hpp"

namespace wortkern {
namespace {

constexpr double kNormalQuantile = 1.959964;

/// The 97.5% quantile of Student's t, by its series in 1 / freedom: 11% short at 1, within 1% from 2.
double t_quantile(double freedom) {
  const double x = 1 / std::max(freedom, 1.0);
  return kNormalQuantile + x * (2.3723 + x * (2.8225 + x * (2.5558 + x * 1.5895)));
}

double mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double plain_accuracy(const Hits& hits) {
  return static_cast<double>(std::accumulate(hits.begin(), hits.end(), 0U)) / static_cast<double>(hits.size());
}

Estimate with_interval(double accuracy, const std::vector<double>& resampled, const Strata& design) {
  const double centre = mean(resampled);
  double variance = 0;
  for (const double value : resampled) variance += (value - centre) * (value - centre) / kResamples;

  const auto texts = static_cast<double>(design.unit_of_text.size());
  const double spread = accuracy * (1 - accuracy);
  double effective = spread > 0 && variance * texts > spread ? spread / variance : texts;
  effective *= std::pow(std::min(t_quantile(texts - 1) / t_quantile(degrees_of_freedom(design)), 1.0), 2);

  const double pull = kNormalQuantile * kNormalQuantile / effective;
  const double middle = (accuracy + pull / 2) / (1 + pull);
  const double reach = std::sqrt(pull * spread + pull * pull / 4) / (1 + pull);
  return {accuracy, std::clamp(middle - reach, 0.0, accuracy), std::clamp(middle + reach, accuracy, 1.0)};
}

/// Calls `task` on batches of kResamples resamples in all, with the number of the batch's first.
void for_resamples(const Strata& design, BagUse use, std::uint64_t seed,
                   const std::function<void(Resamples&, std::size_t)>& task) {
  static_assert(kResamples % Resamples::kCount == 0);
  std::vector<std::uint64_t> seeds(kResamples / Resamples::kCount);
  std::ranges::generate(seeds, [random = Random(seed)]() mutable { return random.next(); });
  parallel_for(seeds.size(), [&](std::size_t batch) {
    Resamples resamples(design, use, seeds[batch]);
    task(resamples, batch * Resamples::kCount);
  });
}

/// The choice of the best among some settings, made on all texts and again in each resample. Ties go to the first.
class Choice {
 public:
  void enter(std::size_t setting, double accuracy) {
    if (accuracy <= winner_accuracy_) return;
    winner_ = setting;
    winner_accuracy_ = accuracy;
  }

  /// Call it once all settings are entered. Threads may share a Choice as long as their batches differ.
  void compare(std::size_t setting, const Resamples& resamples, std::size_t first) {
    for (std::size_t r = 0; r < Resamples::kCount; ++r) {
      if (setting == winner_) {
        winner_unbiased_[first + r] = resamples.unbiased(r);
        winner_out_of_bag_[first + r] = resamples.out_of_bag(r);
      }
      if (resamples.in_bag(r) <= pick_in_bag_[first + r]) continue;
      pick_in_bag_[first + r] = resamples.in_bag(r);
      pick_unbiased_[first + r] = resamples.unbiased(r);
    }
  }

  Estimate estimate(const Strata& design) const {
    if (winner_accuracy_ < 0) return {};
    const double optimism = std::clamp(mean(winner_unbiased_) - mean(pick_unbiased_), 0.0, winner_accuracy_);
    // The spread out of the bag is about a third wider than a test set's. Folds that share training texts need that.
    // It is the winner's spread: that of the picks is ruled by rare bad ones, which a choice on all groups avoids.
    return with_interval(winner_accuracy_ - optimism, winner_out_of_bag_, design);
  }

 private:
  std::size_t winner_ = 0;
  double winner_accuracy_ = -1;
  std::vector<double> winner_unbiased_ = std::vector<double>(kResamples);
  std::vector<double> pick_in_bag_ = std::vector<double>(kResamples, -1);
  std::vector<double> winner_out_of_bag_ = std::vector<double>(kResamples);
  std::vector<double> pick_unbiased_ = std::vector<double>(kResamples);
};

}  // namespace

TunedEstimates estimate_after_tuning(const std::vector<std::vector<Hits>>& families,
                                     std::span<const std::uint32_t> labels, std::span<const std::uint32_t> groups,
                                     std::uint64_t seed) {
  if (labels.empty()) return {std::vector<Estimate>(families.size())};
  const Strata design = stratify(labels, groups);

  Choice overall;
  std::vector<Choice> within(families.size());
  std::vector<std::size_t> family_of;
  std::vector<HitChanges> changes;
  std::span<const std::uint8_t> before;
  for (std::size_t family = 0; family < families.size(); ++family) {
    for (const Hits& hits : families[family]) {
      const double accuracy = plain_accuracy(hits);
      overall.enter(changes.size(), accuracy);
      within[family].enter(changes.size(), accuracy);
      family_of.push_back(family);
      changes.push_back(hit_changes(before, hits, design));
      before = hits;
    }
  }

  for_resamples(design, BagUse::kChoice, seed, [&](Resamples& resamples, std::size_t first) {
    for (std::size_t setting = 0; setting < changes.size(); ++setting) {
      resamples.apply(changes[setting]);
      overall.compare(setting, resamples, first);
      within[family_of[setting]].compare(setting, resamples, first);
    }
  });

  TunedEstimates estimates{.overall = overall.estimate(design)};
  for (const Choice& choice : within) estimates.families.push_back(choice.estimate(design));
  return estimates;
}

Estimate estimate_accuracy(const Hits& hits, std::span<const std::uint32_t> labels,
                           std::span<const std::uint32_t> groups, std::uint64_t seed) {
  if (hits.empty()) return {0, 0, 1};
  const Strata design = stratify(labels, groups);
  const HitChanges changes = hit_changes({}, hits, design);
  std::vector<double> resampled(kResamples);
  for_resamples(design, BagUse::kVariance, seed, [&](Resamples& resamples, std::size_t first) {
    resamples.apply(changes);
    for (std::size_t r = 0; r < Resamples::kCount; ++r) resampled[first + r] = resamples.in_bag(r);
  });
  return with_interval(plain_accuracy(hits), resampled, design);
}

}  // namespace wortkern
