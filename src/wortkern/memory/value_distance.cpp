#include "wortkern/memory/value_distance.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace wortkern {
namespace {

struct Distribution {
  std::span<const ClassCount> classes;
  double total;
};

/// Calls `visit(p, q, shared)` with the two shares of each class that either lists.
template <class Visit>
void each_class(Distribution own, Distribution other, Visit visit) {
  auto a = own.classes.begin();
  auto b = other.classes.begin();
  while (a != own.classes.end() || b != other.classes.end()) {
    const bool in_own = b == other.classes.end() || (a != own.classes.end() && a->label <= b->label);
    const bool in_other = a == own.classes.end() || (b != other.classes.end() && b->label <= a->label);
    const double p = in_own ? (a++)->count / own.total : 0;
    visit(p, in_other ? (b++)->count / other.total : 0, in_own && in_other);
  }
}

double class_distance(Metric metric, Distribution own, Distribution other) {
  double there = 0;
  double back = 0;
  if (metric == Metric::kValueDifference) {
    each_class(own, other, [&](double p, double q, bool) { there += std::abs(p - q); });
  } else {
    const auto divergence = [metric](double p, double q) {
      return p == 0 || (q == 0 && metric == Metric::kJeffrey)
                 ? 0
                 : p * std::log2(metric == Metric::kJeffrey ? p / q : 2 * p / (p + q));
    };
    each_class(own, other, [&](double p, double q, bool shared) {
      there += shared ? divergence(p, q) : p;
      back += shared ? divergence(q, p) : q;
    });
  }
  return (there + back) / 2;
}

double class_distance(const Term& term, Value other) {
  const ValueTable& table = term.feature->table;
  const std::uint32_t rarer = std::min(term.frequency, table.frequency[other]);
  if (rarer == 0 || rarer < term.least_frequency) return 1;
  return class_distance(term.feature->metric, {term.classes, 1.0 * term.total},
                        {table.classes(other), 1.0 * table.frequency[other]});
}

/// As in TiMBL, swapping two neighbours is one edit too, unless they are the first two.
double levenshtein(std::string_view a, std::string_view b) {
  thread_local std::vector<std::size_t> rows;
  rows.resize(3 * (b.size() + 1));
  std::size_t* older = rows.data();
  std::size_t* old = older + b.size() + 1;
  std::size_t* row = old + b.size() + 1;
  std::iota(row, row + b.size() + 1, 0);
  for (std::size_t i = 0; i < a.size(); ++i) {
    older = std::exchange(old, std::exchange(row, older));
    row[0] = i + 1;
    for (std::size_t j = 0; j < b.size(); ++j) {
      row[j + 1] = std::min({old[j] + (a[i] == b[j] ? 0 : 1), row[j] + 1, old[j + 1] + 1});
      if (i > 1 && j > 1 && a[i] == b[j - 1] && a[i - 1] == b[j]) row[j + 1] = std::min(row[j + 1], older[j - 1] + 1);
    }
  }
  return static_cast<double>(row[b.size()]);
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
  term.total = term.frequency = feature.table.frequency[value];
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
