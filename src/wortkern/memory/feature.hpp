#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "wortkern/memory/answer.hpp"
#include "wortkern/memory/instances.hpp"
#include "wortkern/memory/memory_options.hpp"

namespace wortkern {

/// A feature numbers its own values from 0, in the order of their symbols.
using Value = std::uint32_t;
inline constexpr Value kUnknownValue = std::numeric_limits<Value>::max();

/// How often each value occurs with each class.
struct ValueTable {
  std::size_t size() const { return frequency.size(); }
  /// Ordered by label. Rows with a count of 0 leave a class with no count.
  std::span<const ClassCount> classes(Value value) const {
    return {cells.data() + starts[value], cells.data() + starts[value + 1]};
  }

  std::vector<std::uint32_t> frequency;
  std::vector<std::uint32_t> starts;
  std::vector<ClassCount> cells;
  /// The values by first appearance. Sums run in this order, on which their last bits depend.
  std::vector<Value> order;
};

struct NumberRange {
  double low = 0;
  double high = 0;
  bool operator==(const NumberRange&) const = default;
};

struct Feature {
  Value find(Symbol symbol) const;
  /// The range of the numbers that occur, with one occurrence less of `held_out`.
  NumberRange range_without(Value held_out) const;
  /// Counts a pair that has occurred once more.
  void count_again(Value value, Symbol label);

  Metric metric = Metric::kOverlap;
  std::vector<Symbol> symbols;
  ValueTable table;
  /// For numeric metrics.
  std::vector<double> numbers;
  NumberRange range;
};

/// Counts the values of each column, and replaces its symbols by values. A feature with a value that is no number falls
/// back from a numeric metric to overlap; for cosine and dot product that is an InputError.
std::vector<Feature> describe_features(Instances& instances, const MemoryOptions& options);

/// `parse_number`, which also takes a plus sign.
std::optional<double> feature_number(std::string_view text);

}  // namespace wortkern
