#pragma once

#include <cstddef>

// The limits that docs/input.md states.
namespace wortkern {

/// For a file, a member of an archive or a label folder, once unpacked.
constexpr std::size_t kMaxInputBytes = std::size_t{1} << 30U;
constexpr std::size_t kMaxRows = 10'000'000;
constexpr std::size_t kMaxColumns = 16'384;
/// Rows times columns.
constexpr std::size_t kMaxCells = 50'000'000;
/// The header is among this many rows from the top, empty ones aside.
constexpr std::size_t kHeaderSearchRows = 50;

}  // namespace wortkern
