#pragma once

#include <string>
#include <string_view>

namespace wortkern {

/// Whether the word is in a list that has a space on both sides of each word.
inline bool is_among(std::string_view word, std::string_view list) {
  return list.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

}  // namespace wortkern
