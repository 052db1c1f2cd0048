#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "wortkern/memory/value_distance.hpp"

namespace wortkern {

/// Gives each value of a feature one byte, from which a lower bound of its distance to any term follows.
///
/// For overlap, different codes mean different values. For the other metrics a code is one of 64 clusters of values,
/// and the bound is the distance to the cluster's nearest member.
class ValueCodes {
 public:
  static constexpr std::size_t kClusters = 64;
  using Bounds = std::array<float, kClusters>;

  ValueCodes(const Feature& feature, const SymbolTable& texts, std::uint32_t least_frequency);

  /// No value shares the code of an unknown one.
  std::uint8_t code(Value value) const { return value == kUnknownValue ? 255 : codes_[value]; }
  /// Unweighted, and not for overlap. `removed` is what the term has lost by being held out.
  Bounds bounds(const Term& term, ClassCount removed) const;

  /// The values of a group have the same distance to all others. Overlap and numbers have no groups.
  std::size_t group_count() const { return members_.size(); }
  std::uint32_t group(Value value) const { return groups_[value]; }
  /// The same as `value_distance`. For a feature with few values, it is remembered from one query to the next.
  double distance(const Term& term, Value other) const;

 private:
  void code_by_frequency(const Feature& feature);
  void code_by_size(const Feature& feature);
  void find_groups(const Feature& feature);
  void cluster_groups(const Feature& feature, const SymbolTable& texts, std::uint32_t least_frequency);
  void bound_groups(const Term& term, std::vector<float>& distances) const;

  std::vector<std::uint8_t> codes_;
  std::vector<NumberRange> ranges_;
  std::vector<std::uint32_t> groups_;
  /// One value of each group.
  std::vector<Value> members_;
  /// For MVDM, for each class: the groups that have it, and its share there.
  std::vector<std::vector<std::pair<std::uint32_t, float>>> shares_;
  /// By value and group; 0 until it is known.
  mutable std::vector<std::atomic<double>> distances_;
  mutable std::mutex mutex_;
  mutable std::unordered_map<std::uint64_t, Bounds> known_bounds_;
};

}  // namespace wortkern
