#include "wortkern/memory/timbl/option_values.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

using Names = std::span<const std::string_view>;

/// In the order of `Metric`.
constexpr auto kMetricNames = std::to_array<std::string_view>({"O", "M", "J", "S", "L", "DC", "N", "E", "C", "D", "I"});

std::optional<std::size_t> find_name(Names names, std::string_view value) {
  const auto found = std::ranges::find(names, fold_case(value), [](std::string_view name) { return fold_case(name); });
  return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

std::optional<std::size_t> find_name_or_number(Names names, std::string_view value) {
  const std::optional<std::size_t> number = parse_count(value);
  return number && *number < names.size() ? number : find_name(names, value);
}

template <class Choice = std::size_t>
Choice choose(std::string_view option, Names names, std::string_view value, bool or_number = false) {
  if (const auto index = or_number ? find_name_or_number(names, value) : find_name(names, value))
    return static_cast<Choice>(*index);
  throw UsageError(fmt::format("{} takes {}, not '{}'", option, fmt::join(names, ", "), value));
}

double read_number(std::string_view option, std::string_view value) {
  const double number = parse_number(value).value_or(-1);
  if (number < 0) throw UsageError(fmt::format("{} needs a number of 0 or more, not '{}'", option, value));
  return number;
}

}  // namespace

void refuse(std::string_view option) {
  throw UsageError(fmt::format("TiMBL's option {} is not supported; docs/timbl.md lists those left out", option));
}

std::size_t read_count(std::string_view option, std::string_view value, std::size_t least, std::size_t most) {
  const std::optional<std::size_t> count = parse_count(value);
  if (count && *count >= least && *count <= most) return *count;
  throw UsageError(fmt::format("{} needs a whole number from {} to {}, not '{}'", option, least, most, value));
}

MemoryAlgorithm read_algorithm(std::string_view value) {
  constexpr auto kNames = std::to_array<std::string_view>({"IB1", "IGTREE", "TRIBL", "IB2", "TRIBL2"});
  const std::string folded = fold_case(value);
  return choose<MemoryAlgorithm>("-a", kNames, folded == "ib" ? "IB1" : (folded == "ig" ? "IGTREE" : value), true);
}

DataLayout read_layout(std::string_view value) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"C4.5", "Columns", "Tabbed", "Compact", "ARFF", "Sparse", "Binary"});
  return choose<DataLayout>("-F", kNames, fold_case(value) == "c45" ? "C4.5" : value);
}

TreeOrder read_tree_order(std::string_view value) {
  // Two rows of `FeatureWeighting`, and then the three with split info.
  constexpr auto kNames = std::to_array<std::string_view>(
      {"DO", "GRO", "IGO", "X2O", "SVO", "SDO", "1/V", "G/V", "I/V", "X/V", "S/V", "SD/V", "1/S", "GxE", "IxE"});
  const std::size_t index = choose("--Treeorder", kNames, value);
  return {static_cast<FeatureWeighting>(index % 6),
          index == 12 ? TreeOrder::Factor::kPerSplitInfo : static_cast<TreeOrder::Factor>(index / 6)};
}

Metric read_global_metric(std::string_view value) { return choose<Metric>("-m", kMetricNames, take_until(value, ':')); }

std::vector<Metric> TimblCommand::metrics(std::size_t feature_count, const std::vector<Metric>& known) const {
  std::vector<Metric> result(feature_count, options.metric);
  std::string_view rest = metric_text;
  take_until(rest, ':');
  while (!rest.empty()) {
    std::string_view ranges = take_until(rest, ':');
    const std::string_view name = ranges.substr(0, ranges.find_first_of("0123456789"));
    const auto metric = choose<Metric>("-m", kMetricNames, name);
    if (compares_vectors(metric) || (compares_vectors(options.metric) && metric != Metric::kIgnore)) {
      throw UsageError("-m takes C and D for all features at once; only I may follow them");
    }
    ranges.remove_prefix(name.size());
    do {
      std::string_view range = take_until(ranges, ',');
      const std::size_t first = read_count("a feature in -m", take_until(range, '-'), 1, feature_count);
      const std::size_t last = range.empty() ? first : read_count("a feature in -m", range, first, feature_count);
      for (std::size_t feature = first; feature <= last; ++feature) result[feature - 1] = metric;
    } while (!ranges.empty());
  }
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (known[i] == Metric::kIgnore || (known[i] == Metric::kNumeric && result[i] < Metric::kNumeric))
      result[i] = known[i];
  }
  return result;
}

void read_weighting(std::string_view value, TimblCommand& command) {
  const std::size_t colon = value.rfind(':');
  const auto index = find_name_or_number(kWeightingNames, value.substr(colon + 1));
  command.options.weighting = static_cast<FeatureWeighting>(index.value_or(1));
  command.weights_in = index ? value.substr(0, colon == std::string_view::npos ? 0 : colon) : value;
}

void read_decay(std::string_view value, MemoryOptions& options) {
  constexpr auto kNames = std::to_array<std::string_view>({"Z", "ID", "IL", "ED"});
  options.decay = choose<Decay>("-d", kNames, fold_case(value).starts_with("ed") ? "ED" : value);
  if (options.decay != Decay::kExponential) return;
  value.remove_prefix(value.substr(2).starts_with(':') ? 3 : 2);
  if (!value.empty()) options.decay_alpha = read_number("-d ED", take_until(value, ':'));
  if (!value.empty()) options.decay_beta = read_number("-d ED", value);
}

void read_normalization(std::string_view value, TimblCommand& command) {
  constexpr auto kNames = std::to_array<std::string_view>({"Probability", "addFactor", "logProbability"});
  command.normalization = static_cast<Normalization>(1 + choose("-G", kNames, take_until(value, ':'), true));
  if (!value.empty()) command.added_factor = read_number("-G", value);
}

void read_occurrences(std::string_view value, TimblCommand& command) {
  constexpr auto kNames = std::to_array<std::string_view>({"train", "test", "both"});
  const std::size_t where = choose("--occurrences", kNames, value);
  if (where != 1) command.training_ending = LineEnding::kOccurrences;
  if (where != 0) command.test_ending = LineEnding::kOccurrences;
}

void read_verbosity(std::string_view value, bool on, Verbosity& shows) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"s", "f", "db", "di", "n", "k", "md", "cf", "as", "cs", "cm"});
  const std::array flags{&shows.silent,     &shows.weights,      &shows.distribution, &shows.distance,
                         &shows.neighbours, &shows.rings,        &shows.depth,        &shows.confidence,
                         &shows.averages,   &shows.class_scores, &shows.confusion};
  while (!value.empty()) {
    const std::string level = fold_case(take_until(value, '+'));
    if (level == "o" || level == "b" || level == "p" || level == "e") {
      if (on) refuse("+v " + level);
    } else {
      *flags.at(choose("+v", kNames, level)) = on;
    }
  }
}

}  // namespace wortkern
