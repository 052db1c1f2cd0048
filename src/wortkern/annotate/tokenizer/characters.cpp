#include "wortkern/annotate/tokenizer/characters.hpp"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

namespace wortkern::tokens {
namespace {

bool is_zero_width_space(UChar32 code) { return code == 0x200B || code == 0xFEFF; }

/// Before a small letter and after another letter with case, a zero-width space only allows a line break.
bool is_inside_word(std::string_view bytes, std::size_t begin, std::size_t end) {
  if (begin == 0 || end == bytes.size()) return false;
  for (--begin; begin > 0 && U8_IS_TRAIL(bytes[begin]);) --begin;
  UChar32 before = 0;
  UChar32 after = 0;
  U8_NEXT_OR_FFFD(bytes.data(), begin, bytes.size(), before);
  U8_NEXT_OR_FFFD(bytes.data(), end, bytes.size(), after);
  return (u_islower(before) != 0 || u_isupper(before) != 0) && u_islower(after) != 0;
}

CharClass classify(UChar32 code) {
  const std::uint32_t category = U_GET_GC_MASK(code);
  if ((category & U_GC_LL_MASK) != 0) return CharClass::kLower;
  if ((category & (U_GC_LU_MASK | U_GC_LT_MASK)) != 0) return CharClass::kUpper;
  // No space marks the words among ideographs, so each stands alone.
  if ((category & U_GC_L_MASK) != 0) {
    return u_hasBinaryProperty(code, UCHAR_IDEOGRAPHIC) != 0 ? CharClass::kOther : CharClass::kCaseless;
  }
  if ((category & (U_GC_ND_MASK | U_GC_NO_MASK)) != 0) return CharClass::kDigit;
  if (u_isUWhiteSpace(code) != 0 || is_zero_width_space(code)) return CharClass::kSpace;
  return (category & (U_GC_M_MASK | U_GC_CF_MASK)) != 0 ? CharClass::kMark : CharClass::kOther;
}

}  // namespace

Char Text::decode(std::size_t at) const {
  std::size_t end = at;
  UChar32 code = 0;
  U8_NEXT_OR_FFFD(bytes_.data(), end, size(), code);
  const bool is_mark = is_zero_width_space(code) && is_inside_word(bytes_, at, end);
  return {static_cast<char32_t>(code), static_cast<std::uint8_t>(end - at),
          is_mark ? CharClass::kMark : classify(code)};
}

Char Text::char_before(std::size_t at) const {
  if (at == 0) return {};
  for (--at; at > 0 && U8_IS_TRAIL(bytes_[at]);) --at;
  return char_at(at);
}

Gap skip_gap(const Text& text, std::size_t& at) {
  const std::size_t start = at;
  std::size_t lines = 0;
  for (Char c = text.char_at(at); c.size != 0 && c.is_space(); c = text.char_at(at)) {
    at += c.size;
    if (c.code == U' ') continue;
    if (c.is_one_of(U"\n\x85\u2028")) ++lines;
    if (c.code == U'\r') {
      const std::size_t end = text.skip_any(at, "\r");
      if (text[end] != '\n') lines += 1 + end - at;
      at = end;
    }
    if (c.code == U'\u2029') lines += 2;
  }
  return lines > 1 ? Gap::kParagraph : lines == 1 ? Gap::kLine : at > start ? Gap::kSpace : Gap::kNone;
}

std::uint64_t word_key(std::string_view word) {
  std::uint64_t key = 0xCBF29CE484222325U;
  for (std::size_t at = 0; at < word.size();) {
    UChar32 code = 0;
    U8_NEXT_OR_FFFD(word.data(), at, word.size(), code);
    if (code < 0x80) {
      code |= is_upper(static_cast<char>(code)) ? 0x20 : 0;
    } else {
      code = code == U'’' || code == U'´' ? '\'' : u_tolower(code);
    }
    key = (key ^ static_cast<std::uint64_t>(code)) * 0x9E3779B97F4A7C15U;
  }
  return (key ^ (key >> 32U)) | 1U;
}

}  // namespace wortkern::tokens
