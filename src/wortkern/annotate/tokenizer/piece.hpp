#pragma once

#include <cstdint>
#include <string_view>

#include "wortkern/annotate/tokenizer/characters.hpp"

namespace wortkern::tokens {

/// The kinds up to kOrdinal are words. Model files depend on the numbers.
enum class Kind : std::uint8_t {
  kLower,
  kCapitalized,
  kCapitals,
  kCaseless,
  kNumber,
  kAddress,
  kAbbreviated,
  kOrdinal,
  kStop,  ///< ".", "?!"
  kEllipsis,
  kPause,  ///< ",", ";"
  kColon,
  kQuote,
  kOpening,
  kClosing,
  kEmoticon,  ///< or emoji
  kMarkup,
  kSymbol,
  kNothing,  ///< beyond the paragraph
};

/// A token as the text shows it.
struct Piece {
  std::uint64_t key = 0;  ///< its `word_key`; without the dot if it is abbreviated
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t traits = 0;
  std::uint32_t contraction = 0;  ///< as in `Entry`
  Kind kind = Kind::kNothing;
  Gap gap = Gap::kParagraph;  ///< before it
  bool has_capital = false;   ///< as its first character
  bool has_clitic = false;
  bool starts_sentence = false;

  bool is_word() const { return kind <= Kind::kOrdinal; }
  bool has(std::uint32_t trait) const { return (traits & trait) != 0; }
  std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
};

}  // namespace wortkern::tokens
