#include "wortkern/memory/feature.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/memory/counting_sort.hpp"

namespace wortkern {
namespace {

/// `value_of` has a place for each symbol, and is left as it came: all unknown.
void number_values(std::vector<Symbol>& column, std::vector<Value>& value_of, Feature& feature) {
  std::vector<Symbol> seen;
  for (const Symbol symbol : column) {
    if (value_of[symbol] != kUnknownValue) continue;
    value_of[symbol] = 0;
    seen.push_back(symbol);
  }
  feature.symbols = seen;
  std::ranges::sort(feature.symbols);
  for (Value value = 0; value < seen.size(); ++value) value_of[feature.symbols[value]] = value;
  for (Symbol& symbol : column) symbol = value_of[symbol];
  for (Symbol& symbol : seen) symbol = std::exchange(value_of[symbol], kUnknownValue);
  feature.table.order = std::move(seen);
}

void count_classes(const Instances& instances, const std::vector<Value>& column,
                   const std::vector<std::uint32_t>& rows_by_class, ValueTable& table) {
  const std::size_t size = table.order.size();
  table.frequency.assign(size, 0);
  table.starts.assign(size + 1, 0);
  std::vector<Symbol> last(size, kUnknownValue);
  for (const std::uint32_t row : rows_by_class) {
    const Symbol label = instances.labels[row];
    table.starts[column[row] + 1] += std::exchange(last[column[row]], label) != label ? 1 : 0;
  }
  std::partial_sum(table.starts.begin(), table.starts.end(), table.starts.begin());
  table.cells.resize(table.starts.back());
  std::vector<std::uint32_t> ends = table.starts;
  last.assign(size, kUnknownValue);
  for (const std::uint32_t row : rows_by_class) {
    const Value value = column[row];
    const Symbol label = instances.labels[row];
    ends[value] += std::exchange(last[value], label) != label ? 1 : 0;
    ClassCount& cell = table.cells[ends[value] - 1];
    cell = {label, cell.count + instances.count(row)};
    table.frequency[value] += instances.count(row);
  }
}

void read_numbers(const SymbolTable& values, std::size_t index, Feature& feature) {
  for (const Symbol symbol : feature.symbols) {
    if (const std::optional<double> number = feature_number(values[symbol])) {
      feature.numbers.push_back(*number);
    } else if (compares_vectors(feature.metric)) {
      throw InputError(fmt::format("feature {} has the value '{}', but cosine and dot product need numbers; ignore it",
                                   index + 1, values[symbol]));
    } else {
      feature.metric = Metric::kOverlap;
      feature.numbers.clear();
      return;
    }
  }
  feature.range = feature.range_without(kUnknownValue);
}

}  // namespace

Value Feature::find(Symbol symbol) const {
  const auto found = std::ranges::lower_bound(symbols, symbol);
  return found != symbols.end() && *found == symbol ? static_cast<Value>(found - symbols.begin()) : kUnknownValue;
}

NumberRange Feature::range_without(Value held_out) const {
  if (held_out != kUnknownValue && numbers[held_out] != range.low && numbers[held_out] != range.high) return range;
  if (held_out != kUnknownValue && table.frequency[held_out] > 1) return range;
  std::optional<NumberRange> found;
  for (Value value = 0; value < numbers.size(); ++value) {
    if (value == held_out || table.frequency[value] == 0) continue;
    const double number = numbers[value];
    found =
        found ? NumberRange{std::min(found->low, number), std::max(found->high, number)} : NumberRange{number, number};
  }
  return found.value_or(NumberRange{});
}

void Feature::count_again(Value value, Symbol label) {
  ++table.frequency[value];
  ++std::ranges::find(table.cells.begin() + table.starts[value], table.cells.end(), label, &ClassCount::label)->count;
}

std::vector<Feature> describe_features(Instances& instances, const MemoryOptions& options) {
  std::vector<std::uint32_t> rows(instances.size());
  std::iota(rows.begin(), rows.end(), 0);
  counting_sort(rows, instances.labels, instances.classes.size());
  std::vector<Feature> features(instances.columns.size());
  parallel_ranges(features.size(), features.size() / thread_count() + 1, [&](std::size_t begin, std::size_t end) {
    std::vector<Value> value_of(instances.values.size(), kUnknownValue);
    for (std::size_t index = begin; index < end; ++index) {
      Feature& feature = features[index];
      feature.metric = options.metrics.empty() ? options.metric : options.metrics[index];
      if (feature.metric == Metric::kIgnore) continue;
      number_values(instances.columns[index], value_of, feature);
      count_classes(instances, instances.columns[index], rows, feature.table);
      if (compares_numbers(feature.metric)) read_numbers(instances.values, index, feature);
    }
  });
  return features;
}

std::optional<double> feature_number(std::string_view text) {
  return parse_number(text.starts_with('+') ? text.substr(1) : text);
}

}  // namespace wortkern
