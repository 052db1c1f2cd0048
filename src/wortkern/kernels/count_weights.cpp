#include "wortkern/kernels/count_weights.hpp"

#include <cmath>

namespace wortkern {

CountWeights::CountWeights(const Kernel& kernel, Range reference) : counts_(kernel.counts), reference_(reference) {
  constexpr std::uint32_t kTabulated = 512;
  for (std::uint32_t count = 0; count < kTabulated; ++count) values_.push_back(compute_value(count));
  if (!kernel.idf) return;
  for (std::size_t frequency = 0; frequency <= reference.size(); ++frequency) {
    const double idf = 1 + std::log(static_cast<double>(1 + reference.size()) / static_cast<double>(1 + frequency));
    rarities_.push_back(idf * idf);
  }
}

double CountWeights::compute_value(std::uint32_t count) const {
  if (counts_ == Counts::kRaw || count == 0) return count;
  return counts_ == Counts::kLog ? 1 + std::log(count) : 1;
}

}  // namespace wortkern
