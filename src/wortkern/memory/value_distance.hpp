#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "wortkern/memory/feature.hpp"

namespace wortkern {

/// A query's value of one feature, with all that its distance to other values depends on.
struct Term {
  const Feature* feature = nullptr;
  const SymbolTable* texts = nullptr;
  double weight = 0;
  Value value = kUnknownValue;
  std::string_view text;
  std::optional<double> number;
  /// From the least number to the greatest.
  double span = 0;
  /// The value's classes and frequency, without a held-out instance.
  std::span<const ClassCount> classes;
  std::uint32_t frequency = 0;
  /// Of `classes`, which sloppy leave-one-out leaves as they are.
  std::uint32_t total = 0;
  std::uint32_t least_frequency = 1;

  /// The term of a value that the feature has.
  static Term of(const Feature& feature, const SymbolTable& texts, Value value, std::uint32_t least_frequency);
};

/// For the numeric and the Euclidean metric.
inline double number_distance(Metric metric, double a, double b, double span) {
  if (span == 0) return a == b ? 0 : 1;
  return (metric == Metric::kNumeric ? std::abs(a - b) : std::sqrt(std::abs(a * a - b * b))) / span;
}

/// The unweighted distance to `other`, taken to be a different value from the term's own.
double value_distance(const Term& term, Value other);

}  // namespace wortkern
