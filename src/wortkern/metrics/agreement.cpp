#include "wortkern/metrics/agreement.hpp"

#include <map>

namespace wortkern {

Agreement measure_agreement(std::span<const std::pair<std::string_view, std::string_view>> pairs) {
  if (pairs.empty()) return {};
  std::map<std::string_view, std::pair<double, double>> uses;
  double same = 0;
  for (const auto& [first, second] : pairs) {
    ++uses[first].first;
    ++uses[second].second;
    same += first == second ? 1 : 0;
  }
  const auto items = static_cast<double>(pairs.size());
  double chance = 0;
  for (const auto& [label, counts] : uses) chance += counts.first * counts.second / (items * items);
  return {pairs.size(), same / items, chance < 1 ? (same / items - chance) / (1 - chance) : 1};
}

}  // namespace wortkern
