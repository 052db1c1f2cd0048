#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "wortkern/base/binary.hpp"

// Turns one word into another in a way that carries over to words like it.
namespace wortkern {

enum class Casing : std::uint8_t { kKeep, kLower, kTitle, kLowerFirst };
inline constexpr std::uint8_t kCasings = 4;

std::string recase(std::string_view word, Casing casing);

/// Changes the case, then the ending, then one place in the stem: "Bäume" loses "e" and has "a" for its last "ä".
struct EditScript {
  Casing casing = Casing::kKeep;
  bool at_first = false;  ///< whether `old_inner` is changed where it first occurs in the stem, or where it last does
  std::string old_inner;
  std::string new_inner;
  std::string old_ending;
  std::string new_ending;

  /// The script that changes the fewest letters.
  static EditScript between(std::string_view word, std::string_view target);

  /// Returns false if the word lacks what the script changes, or nothing would be left of it.
  bool apply(std::string_view word, std::string& result) const;

  void save(BinaryWriter& writer) const;
  void load(BinaryReader& reader);

  friend std::strong_ordering operator<=>(const EditScript&, const EditScript&) = default;
};

}  // namespace wortkern
