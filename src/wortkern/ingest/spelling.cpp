#include "wortkern/ingest/spelling.hpp"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <map>

#include "wortkern/base/unicode.hpp"

namespace wortkern {
namespace {

bool is_letter(UChar32 c) {
  if (c < 0x80) return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
  return u_isalpha(c) != 0 && u_charType(c) != U_MODIFIER_LETTER;
}

/// Marks and invisible characters, and the loose accents that some PDFs set before a letter.
bool is_passed_over(UChar32 c) {
  return c >= 0x80 && ((U_GET_GC_MASK(c) & (U_GC_M_MASK | U_GC_CF_MASK)) != 0 || c == U'¨');
}

/// Chinese, Japanese and Korean set no space after a name, so each character is a run.
bool stands_alone(UChar32 c) { return c >= 0x3040 && (c < 0xD7B0 || u_hasBinaryProperty(c, UCHAR_IDEOGRAPHIC) != 0); }

/// Takes two characters for one letter if they are its UTF-8 read as Windows-1252, as "Ã¼" is for "ü".
UChar32 next_character(std::string_view text, std::size_t& offset) {
  constexpr std::u32string_view kFrom0x80 = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
  UChar32 c = 0;
  U8_NEXT_OR_FFFD(text.data(), offset, text.size(), c);
  if (c < 0xC3 || c > 0xC5 || offset == text.size()) return c;
  std::size_t end = offset;
  UChar32 second = 0;
  U8_NEXT_OR_FFFD(text.data(), end, text.size(), second);
  if (const std::size_t i = kFrom0x80.find(static_cast<char32_t>(second)); i != std::u32string_view::npos)
    second = 0x80 + static_cast<UChar32>(i);
  const bool is_hyphenated = c != 0xC3 && second == 0xAD;
  const UChar32 meant = (c & 0x1F) << 6 | (second & 0x3F);
  if (second < 0x80 || second > 0xBF || is_hyphenated || !is_letter(meant)) return c;
  offset = end;
  return meant;
}

std::string key_of(std::string_view word, bool spells_out) {
  static const std::map<char32_t, std::string_view> kUndecomposed{
      {U'ł', "l"}, {U'ı', "i"}, {U'đ', "d"}, {U'ð', "d"}, {U'ø', "o"}, {U'æ', "ae"}, {U'œ', "oe"}, {U'þ', "th"}};
  std::string key;
  if (std::ranges::all_of(word, [](char c) { return (c & 0x80) == 0; })) {
    for (const char c : word) {
      if (is_letter(c)) key += static_cast<char>(c | 0x20);
    }
    return key;
  }
  std::string mended;
  for (std::size_t offset = 0; offset < word.size();)
    append_utf8(mended, static_cast<char32_t>(next_character(word, offset)));
  bool owes_e = false;
  for (const char32_t c : to_code_points(to_nfd(fold_case(mended)))) {
    if (const auto plain = kUndecomposed.find(c); plain != kUndecomposed.end()) {
      key += plain->second;
    } else if (is_letter(static_cast<UChar32>(c))) {
      append_utf8(key, c);
    }
    const bool after_vowel = key.ends_with('a') || key.ends_with('o') || key.ends_with('u');
    if (spells_out && after_vowel && (c == U'\u0308' || c == U'ø' || owes_e)) key += 'e';
    owes_e = c == U'¨';
  }
  return key;
}

}  // namespace

std::vector<Letters> find_letters(std::string_view text) {
  std::vector<Letters> runs;
  bool in_run = false;
  bool after_small = false;
  bool after_lone = false;
  for (std::size_t offset = 0; offset < text.size();) {
    const std::size_t start = offset;
    const UChar32 c = next_character(text, offset);
    if (is_letter(c)) {
      const bool is_capital = u_isupper(c) != 0;
      if (!in_run || (is_capital && after_small) || stands_alone(c) || after_lone) runs.push_back({.begin = start});
      after_lone = stands_alone(c);
      runs.back().has_capital |= is_capital;
      after_small = !is_capital;
      in_run = true;
    } else if (!is_passed_over(c)) {
      in_run = false;
    }
    if (in_run) runs.back().end = offset;
  }
  return runs;
}

std::string spelling_key(std::string_view word) { return key_of(word, true); }
std::string bare_key(std::string_view word) { return key_of(word, false); }

}  // namespace wortkern
