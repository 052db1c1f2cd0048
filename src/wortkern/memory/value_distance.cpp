#include "wortkern/memory/value_distance.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace wortkern {
namespace {

/// Calls `visit(p, q)` with the two shares of each class that either value has.
template <class Visit>
void each_class(const Term& term, Value other, Visit visit) {
  const std::span<const ClassCount> others = term.feature->table.classes(other);
  const double own_total = term.frequency;
  const double other_total = term.feature->table.frequency[other];
  auto a = term.classes.begin();
  auto b = others.begin();
  while (a != term.classes.end() || b != others.end()) {
    const bool in_own = b == others.end() || (a != term.classes.end() && a->label <= b->label);
    const bool in_other = a == term.classes.end() || (b != others.end() && b->label <= a->label);
    const double p = in_own ? (a++)->count / own_total : 0;
    visit(p, in_other ? (b++)->count / other_total : 0);
  }
}

double class_distance(const Term& term, Value other) {
  const std::uint32_t rarer = std::min(term.frequency, term.feature->table.frequency[other]);
  if (rarer == 0 || rarer < term.least_frequency) return 1;
  double there = 0;
  double back = 0;
  if (term.feature->metric == Metric::kValueDifference) {
    each_class(term, other, [&](double p, double q) { there += std::abs(p - q); });
  } else {
    const bool jeffrey = term.feature->metric == Metric::kJeffrey;
    const auto divergence = [jeffrey](double p, double q) {
      return p == 0 || q == 0 ? p : p * std::log2(jeffrey ? p / q : 2 * p / (p + q));
    };
    each_class(term, other, [&](double p, double q) {
      there += divergence(p, q);
      back += divergence(q, p);
    });
  }
  return (there + back) / 2;
}

double levenshtein(std::string_view a, std::string_view b) {
  thread_local std::vector<std::size_t> storage;
  std::vector<std::size_t>& row = storage;
  row.resize(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t best = std::min({diagonal + (letter == b[j] ? 0 : 1), row[j] + 1, row[j + 1] + 1});
      diagonal = row[j + 1];
      row[j + 1] = best;
    }
  }
  return static_cast<double>(row.back());
}

/// Over the sets of byte pairs, or of bytes if either text has no pair.
double dice(std::string_view a, std::string_view b) {
  const std::size_t size = std::min(a.size(), b.size()) < 2 ? 1 : 2;
  double shared = 0;
  double total = 0;
  for (std::size_t i = 0; i + size <= a.size(); ++i) {
    if (a.find(a.substr(i, size)) != i) continue;
    ++total;
    if (b.find(a.substr(i, size)) != std::string_view::npos) ++shared;
  }
  for (std::size_t i = 0; i + size <= b.size(); ++i) total += b.find(b.substr(i, size)) == i ? 1 : 0;
  return total == 0 ? 0 : 1 - 2 * shared / total;
}

}  // namespace

Term Term::of(const Feature& feature, const SymbolTable& texts, Value value, std::uint32_t least_frequency) {
  Term term{.feature = &feature, .texts = &texts, .value = value, .least_frequency = least_frequency};
  term.span = feature.range.high - feature.range.low;
  if (value == kUnknownValue || feature.metric == Metric::kOverlap) return term;
  term.text = texts[feature.symbols[value]];
  term.classes = feature.table.classes(value);
  term.frequency = feature.table.frequency[value];
  if (!feature.numbers.empty()) term.number = feature.numbers[value];
  return term;
}

double value_distance(const Term& term, Value other) {
  const Feature& feature = *term.feature;
  if (compares_classes(feature.metric)) return class_distance(term, other);
  if (feature.metric == Metric::kLevenshtein) return levenshtein(term.text, (*term.texts)[feature.symbols[other]]);
  if (feature.metric == Metric::kDice) return dice(term.text, (*term.texts)[feature.symbols[other]]);
  return term.number ? number_distance(feature.metric, *term.number, feature.numbers[other], term.span) : 1;
}

}  // namespace wortkern
