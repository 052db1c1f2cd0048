#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace wortkern {

/// A linear classifier over hashed features. A feature has one place, and shares its cache line with its check byte.
template <std::size_t kClasses>
struct WeightTable {
  /// As class 0 always weighs 0, its byte holds the check.
  struct alignas(kClasses) Row {
    std::array<std::int8_t, kClasses> bytes{};
  };

  static std::int8_t check_of(std::uint32_t feature) { return static_cast<std::int8_t>(feature); }
  /// Row 0 stays empty.
  std::size_t place_of(std::uint32_t feature) const { return 1 + ((feature * std::uint64_t{rows.size() - 1}) >> 32U); }

  std::array<std::int16_t, kClasses> scores(std::span<const std::uint32_t> features) const {
    std::array<std::int16_t, kClasses> sums{};
    for (const std::uint32_t feature : features) {
      const std::size_t place = place_of(feature);
      // Without a branch, which could not be foreseen.
      const Row row = rows[place * static_cast<std::size_t>(rows[place].bytes[0] == check_of(feature))];
      for (std::size_t i = 0; i < kClasses; ++i) sums[i] = static_cast<std::int16_t>(sums[i] + row.bytes[i]);
    }
    sums[0] = 0;
    return sums;
  }

  std::vector<Row> rows;  ///< at least two
};

}  // namespace wortkern
