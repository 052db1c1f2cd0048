#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "wortkern/annotate/phrases/weight_table.hpp"

namespace wortkern {

/// Trains a WeightTable as an averaged perceptron with a margin (Collins 2002): first on all features, to learn which
/// deserve a place in the table, and then anew on those alone.
template <std::size_t kClasses>
class Perceptron {
 public:
  explicit Perceptron(std::int32_t margin) : margin_(margin) {}

  template <class IsAllowed>
  void learn(std::span<const std::uint32_t> features, std::size_t right, const IsAllowed& is_allowed) {
    ++time_;
    std::array<std::int32_t, kClasses> scores{};
    for (const std::uint32_t feature : features) {
      const auto found = rows_.find(feature);
      if (found == rows_.end()) continue;
      for (std::size_t i = 0; i < kClasses; ++i) scores[i] += found->second.weights[i];
    }
    scores[right] -= margin_;
    std::size_t chosen = right;
    for (std::size_t i = 0; i < kClasses; ++i) chosen = scores[i] > scores[chosen] && is_allowed(i) ? i : chosen;
    if (chosen == right) return;
    for (const std::uint32_t feature : features) {
      if (!table_.rows.empty() && !rows_.contains(feature)) continue;
      Row& row = rows_[feature];
      ++row.updates;
      ++row.weights[right];
      --row.weights[chosen];
      row.timed_changes[right] += static_cast<double>(time_);
      row.timed_changes[chosen] -= static_cast<double>(time_);
    }
  }

  /// Gives each place to the feature that was corrected most, and forgets all weights.
  void allot_places(std::size_t most_bytes) {
    table_.rows.resize(2 + std::min(most_bytes / kClasses, 8 * rows_.size()));
    std::vector<std::pair<std::uint32_t, std::uint32_t>> owners(table_.rows.size());
    for (const auto& [feature, row] : rows_) {
      auto& owner = owners[table_.place_of(feature)];
      owner = std::max(owner, {row.updates, feature});
    }
    rows_.clear();
    for (const auto& [updates, feature] : owners) {
      if (updates > 0) rows_[feature] = {};
    }
    time_ = 1;
  }

  /// After `allot_places` and more learning.
  WeightTable<kClasses> finish() {
    const auto weight = [&](const Row& row, std::size_t i) {
      return row.weights[i] - row.weights[0] -
             (row.timed_changes[i] - row.timed_changes[0]) / static_cast<double>(time_);
    };
    double largest = 1;
    for (const auto& entry : rows_) {
      for (std::size_t i = 1; i < kClasses; ++i) largest = std::max(largest, std::abs(weight(entry.second, i)));
    }
    for (const auto& [feature, row] : rows_) {
      auto& bytes = table_.rows[table_.place_of(feature)].bytes;
      bytes[0] = table_.check_of(feature);
      for (std::size_t i = 1; i < kClasses; ++i)
        bytes[i] = static_cast<std::int8_t>(std::lround(weight(row, i) * 127 / largest));
    }
    return std::move(table_);
  }

 private:
  struct Row {
    std::uint32_t updates = 0;
    std::array<std::int32_t, kClasses> weights{};
    std::array<double, kClasses> timed_changes{};  ///< what turns the last weights into their average
  };

  std::int32_t margin_;
  std::int64_t time_ = 1;
  std::unordered_map<std::uint32_t, Row> rows_;
  WeightTable<kClasses> table_;
};

}  // namespace wortkern
