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
  FeatureScores scores = score_table(NumberBins(feature, bins, class_counts.size()).cut().table, class_counts, {});
  scores.values = occurring(feature.table.frequency);
  scores.deviation = deviation(feature);
  return scores;
}

HeldOutWeight::HeldOutWeight(const Feature& feature, Counts class_counts, const MemoryOptions& options)
    : table_(&feature.table),
      weighting_(options.weighting),
      total_(total_of(class_counts) - 1),
      whole_(score_feature(feature, class_counts, options.bins)),
      squares_(class_counts.size()) {
  if (!feature.numbers.empty()) {
    bins_.emplace(feature, options.bins, class_counts.size());
    return;
  }
  for (Value value = 0; value < table_->size(); ++value) {
    terms_.push_back(terms_of(*table_, value, total_, {}));
    for (const auto [label, count] : table_->classes(value)) {
      if (count > 0) squares_[label] += 1.0 * count * count / table_->frequency[value];
    }
  }
  sum_ = sum_terms(*table_, [&](Value value) { return terms_[value]; });
}

double HeldOutWeight::chi_square_without(Value value, Symbol label, Counts class_counts) const {
  const HeldOut held{value, label};
  if (table_->size() * class_counts.size() <= kMostSummedCells) return chi_square(*table_, class_counts, held);
  std::vector<double> squares = squares_;
  const double frequency = table_->frequency[value];
  for (const ClassCount& cell : table_->classes(value)) {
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
  const bool vanishes = table_->frequency[value] == 1;
  if (bins_) {
    const NumberBins::Binned binned = bins_->cut(value, vanishes);
    return score_table(binned.table, class_counts, {binned.bin, label})[weighting_];
  }
  FeatureScores scores;
  if (weighting_ == FeatureWeighting::kGainRatio || weighting_ == FeatureWeighting::kInfoGain) {
    const Terms now = terms_of(*table_, value, total_, {value, label});
    const Terms& before = terms_[value];
    set_gains(scores,
              terms_.size() <= kMostSummedValues
                  ? sum_terms(*table_, [&](Value each) { return each == value ? now : terms_[each]; })
                  : Terms{sum_.entropy + (now.entropy - before.entropy), sum_.split + (now.split - before.split)},
              entropy);
  } else {
    set_chi_square(scores, chi_square_without(value, label, class_counts), whole_.values - (vanishes ? 1 : 0),
                   class_counts);
  }
  return scores[weighting_];
}

}  // namespace wortkern
