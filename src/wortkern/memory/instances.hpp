#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "wortkern/corpus/symbols.hpp"

namespace wortkern {

/// Examples to learn from: rows of feature values, each with a class. Values and classes are any bytes.
struct Instances {
  explicit Instances(std::size_t feature_count) : columns(feature_count) {}

  /// `features` has one value for each column. The row stands for `count` equal ones.
  /// An `exemplar_weight` above 1 brings it closer to every query.
  void add(std::span<const std::string_view> features, std::string_view label, std::uint32_t count = 1,
           double exemplar_weight = 1);

  /// The same with symbols of `values` and `classes`.
  void add(std::span<const Symbol> features, Symbol label, std::uint32_t count = 1, double exemplar_weight = 1);

  std::size_t size() const { return labels.size(); }
  std::uint32_t count(std::size_t row) const { return row < counts.size() ? counts[row] : 1; }
  double exemplar_weight(std::size_t row) const { return row < exemplar_weights.size() ? exemplar_weights[row] : 1; }

  SymbolTable values;
  SymbolTable classes;
  std::vector<std::vector<Symbol>> columns;
  std::vector<Symbol> labels;
  /// These two end after the last row that has other than 1.
  std::vector<std::uint32_t> counts;
  std::vector<double> exemplar_weights;
};

/// Tells the empty value from one that is not there.
inline std::optional<Symbol> symbol_of(const SymbolTable& values, std::string_view value) {
  const Symbol symbol = values.find(value);
  return symbol != 0 || value.empty() ? std::optional(symbol) : std::nullopt;
}

}  // namespace wortkern
