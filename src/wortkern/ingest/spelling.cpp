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
  bool owes_e = false;
  for (const char32_t c : to_code_points(to_nfd(fold_case(word)))) {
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
    UChar32 c = 0;
    U8_NEXT_OR_FFFD(text.data(), offset, text.size(), c);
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
