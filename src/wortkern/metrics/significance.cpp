#include "wortkern/metrics/significance.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "wortkern/metrics/groups.hpp"

namespace wortkern {
namespace {

double normal_p(double value, double variance) {
  return variance > 0 ? std::erfc(std::abs(value) / std::sqrt(2 * variance)) : 1;
}

Sides sum_of(std::span<const Sides> groups) {
  Sides sum;
  for (const Sides group : groups) sum = {sum.inside + group.inside, sum.outside + group.outside};
  return sum;
}

std::vector<std::size_t> rising_order(std::span<const double> values) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return values[i]; });
  return order;
}

}  // namespace

PairedDifference compare_hits(const Hits& first, const Hits& second, std::span<const std::uint32_t> groups) {
  std::vector<double> gains(count_numbered(groups));
  for (std::size_t i = 0; i < groups.size(); ++i) gains[groups[i]] += first[i] - second[i];
  const double gain = std::accumulate(gains.begin(), gains.end(), 0.0);
  const double variance = std::inner_product(gains.begin(), gains.end(), gains.begin(), 0.0);
  return {gain / static_cast<double>(groups.size()), normal_p(std::max(std::abs(gain) - 1, 0.0), variance)};
}

// A score test. Each of its three variances is too small somewhere, so the largest counts: the sandwich estimate fails
// for rare things in a large class, the pooled one in a small class, and Poisson's wherever things come in bursts.
double frequency_p(std::span<const Sides> counts, std::span<const Sides> sizes) {
  const Sides count = sum_of(counts);
  const Sides size = sum_of(sizes);
  if (size.inside == 0 || size.outside == 0) return 1;
  const double rate = count.total() / size.total();
  const double share = size.inside / size.total();
  double sandwich = 0;
  double scatter = 0;
  double imbalance = 0;
  double groups = 0;
  for (std::size_t g = 0; g < counts.size(); ++g) {
    if (sizes[g].total() == 0) continue;
    const Sides excess{counts[g].inside - rate * sizes[g].inside, counts[g].outside - rate * sizes[g].outside};
    const double score = excess.inside - share * excess.total();
    const double lean = sizes[g].inside - share * sizes[g].total();
    sandwich += score * score;
    scatter += excess.total() * excess.total() / sizes[g].total();
    imbalance += lean * lean / sizes[g].total();
    ++groups;
  }
  const double pooled = imbalance * scatter / std::max(groups - 1, 1.0);
  return normal_p(count.inside - rate * size.inside, std::max({sandwich, pooled, count.total() * share * (1 - share)}));
}

double log_ratio(Sides count, Sides size) {
  if (size.inside == 0 || size.outside == 0) return 0;
  const double prior = 1 / size.total();
  return std::log2((count.inside / size.inside + prior) / (count.outside / size.outside + prior));
}

double log_likelihood(Sides count, Sides size) {
  const auto part = [&](double observed, double own_size) {
    return observed > 0 ? observed * std::log(observed * size.total() / (count.total() * own_size)) : 0;
  };
  return 2 * (part(count.inside, size.inside) + part(count.outside, size.outside));
}

std::vector<double> false_discovery_rates(std::span<const double> p_values, std::size_t tests,
                                          std::span<const double> sample) {
  const std::vector<std::size_t> order = rising_order(p_values);
  std::vector<double> rates(order.size());
  double rate = 1;
  for (std::size_t rank = order.size(); rank > 0; --rank) {
    const double p = p_values[order[rank - 1]];
    const auto hits = static_cast<double>(std::ranges::count_if(sample, [&](double other) { return other <= p; }));
    const double share = std::max(static_cast<double>(rank) / static_cast<double>(std::max(tests, order.size())),
                                  hits > 0 ? (hits - 2 * std::sqrt(hits)) / static_cast<double>(sample.size()) : 0);
    rates[order[rank - 1]] = rate = std::min(rate, p / share);
  }
  return rates;
}

std::vector<double> family_wise(std::span<const double> p_values) {
  std::vector<double> corrected(p_values.size());
  double highest = 0;
  auto remaining = static_cast<double>(p_values.size());
  for (const std::size_t i : rising_order(p_values))
    corrected[i] = highest = std::clamp(p_values[i] * remaining--, highest, 1.0);
  return corrected;
}

}  // namespace wortkern
