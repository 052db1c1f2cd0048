#include "wortkern/memory/value_codes.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace wortkern {
namespace {

constexpr float kFar = std::numeric_limits<float>::max();
/// More than single precision can lose in a sum of shares.
constexpr float kShareError = 1e-4F;
/// 16 MB for each feature.
constexpr std::size_t kMostKnownBounds = 1U << 16U;

template <class Less>
std::vector<Value> sorted_values(const Feature& feature, Less less) {
  std::vector<Value> values(feature.table.size());
  std::iota(values.begin(), values.end(), 0);
  std::stable_sort(values.begin(), values.end(), less);
  return values;
}

/// The Euclidean metric sees only squares.
double position(Metric metric, double number) { return metric == Metric::kEuclidean ? std::abs(number) : number; }

}  // namespace

ValueCodes::ValueCodes(const Feature& feature, const SymbolTable& texts, std::uint32_t least_frequency)
    : codes_(feature.table.size()) {
  if (feature.metric == Metric::kOverlap) {
    code_by_frequency(feature);
  } else if (compares_numbers(feature.metric)) {
    code_by_size(feature);
  } else {
    find_groups(feature);
    cluster_groups(feature, texts, least_frequency);
  }
}

void ValueCodes::code_by_frequency(const Feature& feature) {
  const std::vector<std::uint32_t>& frequency = feature.table.frequency;
  std::size_t rank = 0;
  for (const Value value : sorted_values(feature, [&](Value a, Value b) { return frequency[a] > frequency[b]; })) {
    codes_[value] = static_cast<std::uint8_t>(rank < 255 ? rank : 96 + rank % 159);
    ++rank;
  }
}

void ValueCodes::code_by_size(const Feature& feature) {
  const auto place = [&](Value value) { return position(feature.metric, feature.numbers[value]); };
  const std::vector<std::uint32_t>& frequency = feature.table.frequency;
  double left = std::accumulate(frequency.begin(), frequency.end(), 0.0);
  double room = 0;
  for (const Value value : sorted_values(feature, [&](Value a, Value b) { return place(a) < place(b); })) {
    if ((room <= 0 || codes_.size() <= kClusters) && ranges_.size() < kClusters) {
      room = left / static_cast<double>(kClusters - ranges_.size());
      ranges_.push_back({place(value), place(value)});
    }
    ranges_.back().high = place(value);
    codes_[value] = static_cast<std::uint8_t>(ranges_.size() - 1);
    room -= frequency[value];
    left -= frequency[value];
  }
}

void ValueCodes::find_groups(const Feature& feature) {
  const auto less = [&](Value a, Value b) {
    if (!compares_classes(feature.metric)) return a < b;
    return std::ranges::lexicographical_compare(feature.table.classes(a), feature.table.classes(b));
  };
  groups_.resize(codes_.size());
  for (const Value value : sorted_values(feature, less)) {
    if (members_.empty() || less(members_.back(), value)) members_.push_back(value);
    groups_[value] = static_cast<std::uint32_t>(members_.size() - 1);
  }
  if (feature.metric != Metric::kValueDifference) return;
  for (std::uint32_t group = 0; group < members_.size(); ++group) {
    const auto frequency = static_cast<float>(feature.table.frequency[members_[group]]);
    for (const auto [label, count] : feature.table.classes(members_[group])) {
      if (label >= shares_.size()) shares_.resize(label + 1);
      if (count > 0) shares_[label].emplace_back(group, static_cast<float>(count) / frequency);
    }
  }
}

// Each new centre is the group whose instances are worst served so far.
void ValueCodes::cluster_groups(const Feature& feature, const SymbolTable& texts, std::uint32_t least_frequency) {
  std::vector<float> mass(members_.size());
  for (Value value = 0; value < codes_.size(); ++value)
    mass[groups_[value]] += static_cast<float>(feature.table.frequency[value]);
  std::vector<float> nearest(members_.size(), 1e6F);
  std::vector<std::uint8_t> cluster(members_.size());
  std::vector<float> distances;
  for (std::size_t code = 0; code < std::min(kClusters, members_.size()); ++code) {
    std::size_t centre = 0;
    for (std::size_t group = 0; group < members_.size(); ++group) {
      if (mass[group] * nearest[group] > mass[centre] * nearest[centre]) centre = group;
    }
    bound_groups(Term::of(feature, texts, members_[centre], least_frequency), distances);
    distances[centre] = 0;
    for (std::size_t group = 0; group < members_.size(); ++group) {
      if (distances[group] >= nearest[group]) continue;
      nearest[group] = distances[group];
      cluster[group] = static_cast<std::uint8_t>(code);
    }
  }
  for (Value value = 0; value < codes_.size(); ++value) codes_[value] = cluster[groups_[value]];
  constexpr std::size_t kMostRemembered = 200'000;
  if (const std::size_t pairs = groups_.size() * members_.size(); pairs <= kMostRemembered)
    distances_ = std::vector<std::atomic<double>>(pairs);
}

double ValueCodes::distance(const Term& term, Value other) const {
  const bool is_plain = term.value != kUnknownValue && term.frequency == term.feature->table.frequency[term.value] &&
                        term.classes.data() == term.feature->table.classes(term.value).data();
  if (distances_.empty() || !is_plain) return value_distance(term, other);
  std::atomic<double>& slot = distances_[term.value * members_.size() + groups_[other]];
  double distance = slot.load(std::memory_order_relaxed);
  if (distance == 0) slot.store(distance = value_distance(term, other), std::memory_order_relaxed);
  return distance;
}

void ValueCodes::bound_groups(const Term& term, std::vector<float>& distances) const {
  distances.assign(members_.size(), 1 - kShareError);
  if (term.feature->metric != Metric::kValueDifference) {
    for (std::size_t group = 0; group < members_.size(); ++group) {
      distances[group] = static_cast<float>(value_distance(term, members_[group]));
    }
  } else if (term.frequency >= std::max(term.least_frequency, 1U)) {
    // MVDM is 1 less the shares that two values have in common, so only the term's own classes matter.
    for (const auto [label, count] : term.classes) {
      const float own = static_cast<float>(count) / static_cast<float>(term.total);
      for (const auto& [group, share] : shares_[label]) distances[group] -= std::min(own, share);
    }
  }
}

ValueCodes::Bounds ValueCodes::bounds(const Term& term, ClassCount removed) const {
  Bounds result{};
  const Metric metric = term.feature->metric;
  if (compares_numbers(metric) && term.number) {
    const double place = position(metric, *term.number);
    for (std::size_t code = 0; code < ranges_.size(); ++code) {
      const double nearest = std::clamp(place, ranges_[code].low, ranges_[code].high);
      result[code] = static_cast<float>(std::min(1e30, number_distance(metric, place, nearest, term.span)));
    }
    return result;
  }
  const bool is_known = term.value != kUnknownValue;
  if (compares_numbers(metric) || (compares_classes(metric) && !is_known)) {
    result.fill(1);
    return result;
  }
  const std::uint64_t lost = removed.count > 0 && compares_classes(metric) ? removed.label + 1 : 0;

  const std::uint64_t key = is_known ? lost << 32U | groups_[term.value] : ~std::uint64_t{0};
  std::unique_lock lock(mutex_);
  if (const auto found = known_bounds_.find(key); found != known_bounds_.end()) {
    result = found->second;
  } else {
    lock.unlock();
    std::vector<float> distances;
    bound_groups(term, distances);
    result.fill(kFar);
    for (std::size_t group = 0; group < members_.size(); ++group) {
      float& bound = result[codes_[members_[group]]];
      bound = std::min(bound, distances[group]);
    }
    for (float& bound : result) bound = bound == kFar ? 0 : std::max(bound, 0.0F);
    lock.lock();
    if (is_known && known_bounds_.size() < kMostKnownBounds) known_bounds_.emplace(key, result);
  }
  if (is_known) result[codes_[term.value]] = 0;
  return result;
}

}  // namespace wortkern
