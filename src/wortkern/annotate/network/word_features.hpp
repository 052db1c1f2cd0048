#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace wortkern {

/// How many of a word's features, the first ones, name the whole word.
inline constexpr std::size_t kWholeWordFeatures = 2;

/// Hashes of the word in lower case and as written, of its shape, and of its first and last letters.
/// Stored models depend on every bit of these.
std::vector<std::uint32_t> word_features(std::string_view form);

}  // namespace wortkern
