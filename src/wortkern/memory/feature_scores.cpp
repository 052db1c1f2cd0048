// The formulas are those of the TiMBL reference guide (Daelemans et al.). Two features with weights that are equal on
// paper must come out as equal or unequal as they do there, so the order of operations matters.
#include "wortkern/memory/feature_scores.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wortkern {
namespace {

using Terms = HeldOutWeight::Terms;
using Counts = std::span<const std::uint32_t>;

/// Up to these sizes, leave-one-out sums anew. Beyond them it corrects the sum, which may differ in the last bits.
constexpr std::size_t kMostSummedValues = 1024;
constexpr std::size_t kMostSummedCells = 4096;

struct HeldOut {
  Value value = kUnknownValue;
  Symbol label = 0;

  std::uint32_t frequency(const ValueTable& table, Value of) const {
    return table.frequency[of] - (of == value ? 1 : 0);
  }
  std::uint32_t count(const ClassCount& cell, Value of) const {
    return cell.count - (of == value && cell.label == label ? 1 : 0);
  }
};

double total_of(Counts counts) { return std::accumulate(counts.begin(), counts.end(), 0.0); }
std::size_t occurring(Counts counts) {
  return counts.size() - static_cast<std::size_t>(std::ranges::count(counts, 0U));
}
double plogp(double share) { return share > 0 ? share * std::log2(share) : 0; }

Value bin_of(double number, NumberRange range, std::size_t bins) {
  const double bin = std::floor((number - range.low) / ((range.high - range.low) / static_cast<double>(bins)));
  return bin > 0 ? static_cast<Value>(std::min(bin, static_cast<double>(bins - 1))) : 0;
}

ValueTable binned(const Feature& feature, NumberRange range, std::size_t bins, std::size_t classes) {
  std::vector<std::uint32_t> counts(bins * classes);
  for (Value value = 0; value < feature.table.size(); ++value) {
    const Value bin = bin_of(feature.numbers[value], range, bins);
    for (const ClassCount& cell : feature.table.classes(value)) counts[bin * classes + cell.label] += cell.count;
  }
  ValueTable table{.frequency = std::vector<std::uint32_t>(bins), .starts = {0}};
  for (Value bin = 0; bin < bins; ++bin) {
    for (Symbol label = 0; label < classes; ++label) {
      if (const std::uint32_t count = counts[bin * classes + label]) {
        table.cells.push_back({label, count});
        table.frequency[bin] += count;
      }
    }
    table.starts.push_back(static_cast<std::uint32_t>(table.cells.size()));
    table.order.push_back(bin);
  }
  return table;
}

Terms terms_of(const ValueTable& table, Value value, double total, HeldOut held) {
  const double frequency = held.frequency(table, value);
  if (frequency == 0) return {};
  double entropy = 0;
  for (const ClassCount& cell : table.classes(value)) entropy += plogp(held.count(cell, value) / frequency);
  return {-entropy * frequency / total, -plogp(frequency / total)};
}

template <class TermsOf>
Terms sum_terms(const ValueTable& table, TermsOf terms_of_value) {
  Terms sum;
  for (const Value value : table.order) {
    const Terms terms = terms_of_value(value);
    sum = {sum.entropy + terms.entropy, sum.split + terms.split};
  }
  return sum;
}

void set_gains(FeatureScores& scores, Terms sum, double entropy) {
  const bool splits = std::abs(sum.split) >= kDistanceEpsilon;
  scores.split_info = sum.split;
  scores.info_gain = splits ? std::max(entropy - sum.entropy, 0.0) : 0;
  scores.gain_ratio = splits ? scores.info_gain / sum.split : 0;
}

double chi_square(const ValueTable& table, Counts class_counts, HeldOut held) {
  const double total = total_of(class_counts);
  double sum = 0;
  for (const Value value : table.order) {
    const double frequency = held.frequency(table, value);
    const std::span<const ClassCount> cells = table.classes(value);
    auto cell = cells.begin();
    for (Symbol label = 0; label < class_counts.size(); ++label) {
      const double expected = class_counts[label] * frequency / total;
      const double count = cell != cells.end() && cell->label == label ? held.count(*cell++, value) : 0;
      sum += count == 0 ? expected : (expected - count) * (expected - count) / expected;
    }
  }
  return sum;
}

void set_chi_square(FeatureScores& scores, double sum, std::size_t values, Counts class_counts) {
  const auto freedom = static_cast<double>(std::min(values, occurring(class_counts))) - 1;
  scores.chi_square = sum;
  scores.shared_variance = freedom > 0 ? sum / (total_of(class_counts) * freedom) : 0;
}

/// As in TiMBL, this spreads the distinct values around their sum, not their mean.
double deviation(const Feature& feature) {
  double sum = 0;
  for (const Value value : feature.table.order) sum += feature.numbers[value];
  double squares = 0;
  for (const Value value : feature.table.order)
    squares += (sum - feature.numbers[value]) * (sum - feature.numbers[value]);
  return std::sqrt(squares / static_cast<double>(feature.numbers.size()));
}

FeatureScores score_table(const ValueTable& table, Counts class_counts, HeldOut held) {
  FeatureScores scores;
  const double total = total_of(class_counts);
  set_gains(scores, sum_terms(table, [&](Value value) { return terms_of(table, value, total, held); }),
            class_entropy(class_counts));
  const bool vanishes = held.value != kUnknownValue && table.frequency[held.value] == 1;
  scores.values = occurring(table.frequency) - (vanishes ? 1 : 0);
  set_chi_square(scores, chi_square(table, class_counts, held), scores.values, class_counts);
  return scores;
}

}  // namespace

double FeatureScores::operator[](FeatureWeighting weighting) const {
  switch (weighting) {
    case FeatureWeighting::kGainRatio:
      return gain_ratio;
    case FeatureWeighting::kInfoGain:
      return info_gain;
    case FeatureWeighting::kChiSquare:
      return chi_square;
    case FeatureWeighting::kSharedVariance:
      return shared_variance;
    case FeatureWeighting::kDeviation:
      return deviation;
    default:
      return 1;
  }
}

double class_entropy(Counts class_counts) {
  const double total = total_of(class_counts);
  double sum = 0;
  for (const std::uint32_t count : class_counts) sum += plogp(count / total);
  return std::abs(sum);
}

FeatureScores score_feature(const Feature& feature, Counts class_counts, std::size_t bins) {
  if (feature.metric == Metric::kIgnore) return {};
  if (feature.numbers.empty()) return score_table(feature.table, class_counts, {});
  FeatureScores scores = score_table(binned(feature, feature.range, bins, class_counts.size()), class_counts, {});
  scores.values = occurring(feature.table.frequency);
  scores.deviation = deviation(feature);
  return scores;
}

HeldOutWeight::HeldOutWeight(const Feature& feature, Counts class_counts, const MemoryOptions& options)
    : feature_(&feature),
      weighting_(options.weighting),
      bins_(options.bins),
      total_(total_of(class_counts) - 1),
      whole_(score_feature(feature, class_counts, bins_)),
      squares_(class_counts.size()) {
  if (!feature.numbers.empty()) binned_ = binned(feature, feature.range, bins_, class_counts.size());
  whole_.values = occurring(table().frequency);
  for (Value value = 0; value < table().size(); ++value) {
    terms_.push_back(terms_of(table(), value, total_, {}));
    for (const auto [label, count] : table().classes(value))
      squares_[label] += 1.0 * count * count / table().frequency[value];
  }
  sum_ = sum_terms(table(), [&](Value value) { return terms_[value]; });
}

double HeldOutWeight::chi_square_without(Value value, Symbol label, Counts class_counts) const {
  const HeldOut held{value, label};
  if (table().size() * class_counts.size() <= kMostSummedCells) return chi_square(table(), class_counts, held);
  std::vector<double> squares = squares_;
  const double frequency = table().frequency[value];
  for (const ClassCount& cell : table().classes(value)) {
    const double rest = held.count(cell, value);
    squares[cell.label] += (rest > 0 ? rest * rest / (frequency - 1) : 0) - 1.0 * cell.count * cell.count / frequency;
  }
  double sum = 0;
  for (Symbol each = 0; each < squares.size(); ++each)
    sum += class_counts[each] > 0 ? squares[each] / class_counts[each] : 0;
  return std::max(total_ * (sum - 1), 0.0);
}

double HeldOutWeight::operator()(Value value, Symbol label, Counts class_counts, double entropy) const {
  if (weighting_ == FeatureWeighting::kNone || weighting_ == FeatureWeighting::kDeviation) return whole_[weighting_];
  if (!feature_->numbers.empty()) {
    const NumberRange range = feature_->range_without(value);
    value = bin_of(feature_->numbers[value], range, bins_);
    if (range != feature_->range) {
      return score_table(binned(*feature_, range, bins_, class_counts.size()), class_counts,
                         {value, label})[weighting_];
    }
  }
  FeatureScores scores;
  if (weighting_ == FeatureWeighting::kGainRatio || weighting_ == FeatureWeighting::kInfoGain) {
    const Terms now = terms_of(table(), value, total_, {value, label});
    const Terms& before = terms_[value];
    set_gains(scores,
              terms_.size() <= kMostSummedValues
                  ? sum_terms(table(), [&](Value each) { return each == value ? now : terms_[each]; })
                  : Terms{sum_.entropy + (now.entropy - before.entropy), sum_.split + (now.split - before.split)},
              entropy);
  } else {
    const std::size_t values = whole_.values - (table().frequency[value] == 1 ? 1 : 0);
    set_chi_square(scores, chi_square_without(value, label, class_counts), values, class_counts);
  }
  return scores[weighting_];
}

}  // namespace wortkern
