#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace wortkern {

/// A scan may read this many codes past its end.
inline constexpr std::size_t kScanPadding = 64;

/// What each code of one column costs.
struct ScanColumn {
  alignas(16) std::array<std::uint8_t, 64> table{};
  const std::uint8_t* codes = nullptr;
  /// How many 16s of the table are in use: 1, 2 or 4. With 0, all codes but `free_code` cost `table[0]`.
  std::uint8_t parts = 0;
  std::uint8_t free_code = 0;
};

struct Survivor {
  std::uint32_t place;
  std::uint16_t cost;
};

/// Writes the places in [begin, end) whose costs add up to at most `limit`, and returns how many. Sums must fit 15
/// bits.
std::size_t scan_codes(std::span<const ScanColumn> columns, std::uint32_t begin, std::uint32_t end, std::uint16_t limit,
                       Survivor* survivors);

}  // namespace wortkern
