#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

// Stored models depend on every bit of these.
namespace wortkern {

inline std::uint64_t mix(std::uint64_t state, std::uint64_t value) {
  state = (state + value + 1) * 0x9E3779B97F4A7C15U;
  return state ^ (state >> 29U);
}

/// Runs from the last byte to the first, so that the hashes of all endings cost one pass.
inline std::uint64_t hash_text(std::string_view text) {
  std::uint64_t state = 0;
  for (std::size_t i = text.size(); i-- > 0;) state = mix(state, static_cast<unsigned char>(text[i]));
  return state;
}

/// The byte at `i`, as if the letters of Latin-1 were in lower case.
inline unsigned char folded_byte(std::string_view text, std::size_t i) {
  const auto byte = static_cast<unsigned char>(text[i]);
  const bool is_capital =
      (byte >= 'A' && byte <= 'Z') || (byte >= 0x80 && byte <= 0x9E && i > 0 && text[i - 1] == '\xC3');
  return is_capital ? byte | 0x20U : byte;
}

/// `hash_text` of the `folded_byte`s.
inline std::uint64_t hash_folded(std::string_view text) {
  std::uint64_t state = 0;
  for (std::size_t i = text.size(); i-- > 0;) state = mix(state, folded_byte(text, i));
  return state;
}

}  // namespace wortkern
