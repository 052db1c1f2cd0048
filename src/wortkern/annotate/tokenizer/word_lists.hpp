#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace wortkern::tokens {

struct WordList {
  std::string_view language;  ///< empty for all
  std::uint32_t traits;
  std::string_view words;  ///< parted by spaces; "+" parts the words of a contraction
};

std::span<const WordList> word_lists();

}  // namespace wortkern::tokens
