#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wortkern {

/// One for each code point.
std::u32string lower_letters(std::string_view word);

bool is_capitalized(std::string_view word);

std::uint64_t hash_letters(std::u32string_view letters);

/// The hashes of the last 0, 1, 2 … letters. One more stands for the whole with its start.
std::vector<std::uint64_t> ending_hashes(std::u32string_view letters);

/// 0, 1, 2 for 2 and 3, 3 for up to 7, and so on, up to 6.
std::uint8_t count_band(std::size_t count);

}  // namespace wortkern
