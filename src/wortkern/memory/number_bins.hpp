#pragma once

#include <cstdint>
#include <vector>

#include "wortkern/memory/feature.hpp"

namespace wortkern {

/// Cuts a numeric feature into bins with equally many distinct values; the first bins take what is left over.
class NumberBins {
 public:
  /// The feature must outlive this.
  NumberBins(const Feature& feature, std::size_t bins, std::size_t classes);

  struct Binned {
    ValueTable table;
    /// The bin that still holds the instances of the value asked about.
    Value bin = kUnknownValue;
  };
  /// A value that `vanishes` does not count as distinct, which moves some cuts.
  Binned cut(Value value = kUnknownValue, bool vanishes = false) const;

 private:
  std::size_t start_of(std::size_t bin, std::size_t values) const;

  const Feature* feature_;
  std::size_t bins_;
  std::vector<Value> sorted_;
  std::vector<std::uint32_t> rank_;
  /// For each cut, the classes of all values below it.
  std::vector<std::vector<std::uint32_t>> below_;
};

}  // namespace wortkern
