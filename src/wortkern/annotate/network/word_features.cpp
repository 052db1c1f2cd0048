#include "wortkern/annotate/network/word_features.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <string>

#include "wortkern/base/unicode.hpp"

namespace wortkern {
namespace {

enum class Kind : std::uint64_t { kLower = 1, kWritten, kShape, kSuffix, kPrefix };

std::uint32_t hash(Kind kind, std::u32string_view letters) {
  auto state = static_cast<std::uint64_t>(kind) << 40U;
  for (const char32_t letter : letters) {
    state = (state ^ letter) * 0x9E3779B97F4A7C15U;
    state ^= state >> 29U;
  }
  return static_cast<std::uint32_t>(state >> 32U);
}

/// Typography and digits differ between sources in ways that mean nothing for grammar.
char32_t plain(char32_t letter) {
  if (letter < 0x80) return letter >= '3' && letter <= '9' ? U'3' : letter;
  if (std::u32string_view(U"“”„‟«»").find(letter) != std::u32string_view::npos) return '"';
  if (std::u32string_view(U"‘’‚‛‹›´").find(letter) != std::u32string_view::npos) return '\'';
  return letter == U'ſ' ? U's' : letter;
}

char32_t shape_of(UChar32 letter) {
  if (u_isupper(letter) != 0) return 'A';
  if (u_isalpha(letter) != 0) return 'a';
  if (u_isdigit(letter) != 0) return '0';
  if (letter < 0x80) return letter;
  return u_ispunct(letter) != 0 ? '-' : '$';
}

}  // namespace

std::vector<std::uint32_t> word_features(std::string_view form) {
  std::u32string written = to_code_points(to_nfc(form));
  std::u32string lower;
  std::u32string shape;
  for (char32_t& letter : written) {
    letter = plain(letter);
    lower += static_cast<char32_t>(u_tolower(static_cast<UChar32>(letter)));
    const char32_t kind = shape_of(static_cast<UChar32>(letter));
    if (shape.size() < 8 && !shape.ends_with(std::u32string(kind == '0' ? 4 : 2, kind))) shape += kind;
  }
  // A word in lower case needs no second feature; 0 is never in a vocabulary.
  std::vector<std::uint32_t> features{hash(Kind::kLower, lower), written == lower ? 0 : hash(Kind::kWritten, written),
                                      hash(Kind::kShape, shape)};
  const std::u32string_view letters = lower;
  for (std::size_t n = 1; n <= std::min<std::size_t>(letters.size(), 7); ++n) {
    features.push_back(hash(Kind::kSuffix, letters.substr(letters.size() - n)));
    if (n <= 5) features.push_back(hash(Kind::kPrefix, letters.substr(0, n)));
  }
  return features;
}

}  // namespace wortkern
