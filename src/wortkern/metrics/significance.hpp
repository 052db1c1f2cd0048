#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/metrics/estimate.hpp"

// Tests in which the group, not the text, is the unit of evidence. All p-values are two-sided.
namespace wortkern {

inline constexpr double kSignificant = 0.05;

struct PairedDifference {
  double difference = 0;  ///< in accuracy, the first less the second
  double p = 1;
};

/// McNemar's test on each group's net gain.
PairedDifference compare_hits(const Hits& first, const Hits& second, std::span<const std::uint32_t> groups);

/// An amount in one group of texts, inside a class and outside it.
struct Sides {
  double inside = 0;
  double outside = 0;

  double total() const { return inside + outside; }
};

/// Whether something is as frequent in a class as outside it, from its counts and the texts' sizes by group.
double frequency_p(std::span<const Sides> counts, std::span<const Sides> sizes);

/// The binary logarithm of the ratio of the relative frequencies. One occurrence is added, shared out by size.
double log_ratio(Sides count, Sides size);

/// Dunning's log-likelihood G², which takes all occurrences to be independent.
double log_likelihood(Sides count, Sides size);

/// Benjamini and Hochberg's q-values for some picks among `tests`. How many of all tests reach a p-value is bounded
/// from below by the picks, and by `sample`, the p-values of tests drawn at random.
std::vector<double> false_discovery_rates(std::span<const double> p_values, std::size_t tests,
                                          std::span<const double> sample = {});

/// Holm's correction.
std::vector<double> family_wise(std::span<const double> p_values);

}  // namespace wortkern
