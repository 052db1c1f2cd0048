#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace wortkern {

/// A run of letters with their marks, and with any invisible characters among them. "AnnaMüller" is two.
struct Letters {
  std::size_t begin = 0;  ///< in bytes
  std::size_t end = 0;
  bool has_capital = false;
};

std::vector<Letters> find_letters(std::string_view text);

/// The letters alone, without case and accents, and with "ue" for "ü".
std::string spelling_key(std::string_view word);
/// The same with "u" for "ü".
std::string bare_key(std::string_view word);

}  // namespace wortkern
