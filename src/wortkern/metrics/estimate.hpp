#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace wortkern {

/// An accuracy with its 95% interval, each from 0 to 1.
struct Estimate {
  double accuracy = 0;
  double low = 0;
  double high = 0;
};

/// 1 for each text that a setting got right, else 0.
using Hits = std::vector<std::uint8_t>;

inline constexpr std::size_t kResamples = 1000;

struct TunedEstimates {
  std::vector<Estimate> families;  ///< each corrected for the choice among its own settings
  Estimate overall;                ///< corrected for the choice among all settings
};

/// What to expect on new texts from the setting that looks best, given every setting's out-of-fold hits.
/// `labels` and `groups` number each text's class and group from 0; whole groups are resampled.
TunedEstimates estimate_after_tuning(const std::vector<std::vector<Hits>>& families,
                                     std::span<const std::uint32_t> labels, std::span<const std::uint32_t> groups,
                                     std::uint64_t seed);

/// The accuracy of one fixed classifier, with an interval that respects groups.
Estimate estimate_accuracy(const Hits& hits, std::span<const std::uint32_t> labels,
                           std::span<const std::uint32_t> groups, std::uint64_t seed);

}  // namespace wortkern
