#pragma once

#include <cstdint>
#include <span>

namespace wortkern {

struct ClusterAgreement {
  double matched = 0;             ///< the share of items that agree, when each cluster gets a class of its own
  double adjusted_rand = 0;       ///< Hubert and Arabie 1985
  double mutual_information = 0;  ///< divided by the mean of the two entropies
};

/// Both are numbered from 0, and not empty.
ClusterAgreement cluster_agreement(std::span<const std::uint32_t> clusters, std::span<const std::uint32_t> labels);

}  // namespace wortkern
