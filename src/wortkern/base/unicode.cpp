#include "wortkern/base/unicode.hpp"

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <array>
#include <cstdint>
#include <stdexcept>

namespace wortkern {
namespace {

void check(UErrorCode status) {
  if (U_FAILURE(status)) throw std::runtime_error(std::string("ICU failed: ") + u_errorName(status));
}

char32_t next_code_point(std::string_view text, std::size_t& offset) {
  UChar32 code_point = 0;
  U8_NEXT_OR_FFFD(text.data(), offset, text.size(), code_point);
  return static_cast<char32_t>(code_point);
}

const icu::Normalizer2& normalizer(const icu::Normalizer2* (*get)(UErrorCode&)) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* instance = get(status);
  check(status);
  return *instance;
}

std::string normalized(std::string_view text, const icu::Normalizer2& form) {
  UErrorCode status = U_ZERO_ERROR;
  std::string result;
  icu::StringByteSink<std::string> sink(&result);
  form.normalizeUTF8(0, text, sink, nullptr, status);
  check(status);
  return result;
}

bool is_blank(char32_t code_point) { return is_space(code_point) || code_point == 0x200B || code_point == 0xFEFF; }

}  // namespace

std::string to_nfc(std::string_view text) { return normalized(text, normalizer(icu::Normalizer2::getNFCInstance)); }

std::string to_nfd(std::string_view text) { return normalized(text, normalizer(icu::Normalizer2::getNFDInstance)); }

std::string fold_case(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  std::string result;
  icu::StringByteSink<std::string> sink(&result);
  icu::CaseMap::utf8Fold(0, text, sink, nullptr, status);
  check(status);
  return to_nfc(result);
}

std::string_view trim(std::string_view text) {
  for (std::size_t next = 0; !text.empty() && is_blank(next_code_point(text, next)); next = 0) text.remove_prefix(next);
  while (!text.empty()) {
    std::size_t last = text.size() - 1;
    while (last > 0 && U8_IS_TRAIL(text[last])) --last;
    if (std::size_t offset = last; !is_blank(next_code_point(text, offset))) break;
    text = text.substr(0, last);
  }
  return text;
}

std::string loose_key(std::string_view name) {
  std::string key;
  for (const char32_t code_point : to_code_points(fold_case(trim(name)))) {
    if (!is_space(code_point)) {
      append_utf8(key, code_point);
    } else if (!key.ends_with(' ')) {
      key += ' ';
    }
  }
  return key;
}

std::u32string to_code_points(std::string_view text) {
  std::u32string code_points(text.size(), 0);
  std::size_t count = 0;
  for (std::size_t offset = 0; offset < text.size();) code_points[count++] = next_code_point(text, offset);
  code_points.resize(count);
  return code_points;
}

void append_utf8(std::string& text, char32_t code_point) {
  std::array<char, U8_MAX_LENGTH> bytes{};
  std::size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, code_point);
  text.append(bytes.data(), size);
}

std::size_t first_character_size(std::string_view text) {
  std::size_t size = 0;
  for (std::size_t next = 0; next < text.size(); size = next) {
    if (normalizer(icu::Normalizer2::getNFCInstance)
                .hasBoundaryBefore(static_cast<UChar32>(next_code_point(text, next))) != 0 &&
        size > 0)
      break;
  }
  return size;
}

bool is_space(char32_t code_point) {
  if (code_point < 0x80) return code_point == ' ' || (code_point >= '\t' && code_point <= '\r');
  return u_isUWhiteSpace(static_cast<UChar32>(code_point)) != 0;
}

bool is_punctuation(char32_t code_point) { return u_ispunct(static_cast<UChar32>(code_point)) != 0; }

}  // namespace wortkern
