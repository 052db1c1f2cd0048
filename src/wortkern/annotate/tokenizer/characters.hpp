#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace wortkern::tokens {

/// The classes up to kMark make up words.
enum class CharClass : std::uint8_t { kLower, kUpper, kCaseless, kDigit, kMark, kSpace, kOther };

struct Char {
  char32_t code = 0;
  std::uint8_t size = 0;  ///< in bytes; 0 past the end of the text, which counts as white space
  CharClass type = CharClass::kSpace;

  bool is_lower() const { return type == CharClass::kLower; }
  bool is_upper() const { return type == CharClass::kUpper; }
  bool is_letter() const { return type <= CharClass::kCaseless; }
  bool is_alphanumeric() const { return type <= CharClass::kDigit; }
  bool is_in_word() const { return type <= CharClass::kMark; }
  bool is_space() const { return type == CharClass::kSpace; }
  bool is_apostrophe() const { return code == U'\'' || code == U'’' || code == U'´' || code == U'`'; }
  bool is_hyphen() const { return code == U'-' || code == U'\u2010' || code == U'\u2011'; }
  bool is_one_of(std::u32string_view codes) const { return codes.find(code) != std::u32string_view::npos; }
};

constexpr bool is_lower(char byte) { return byte >= 'a' && byte <= 'z'; }
constexpr bool is_upper(char byte) { return byte >= 'A' && byte <= 'Z'; }
constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_one_of(char byte, std::string_view bytes) {
  for (const char other : bytes) {
    if (byte == other) return true;
  }
  return false;
}

/// UTF-8 that may be read past its end. All positions are in bytes.
class Text {
 public:
  explicit Text(std::string_view bytes) : bytes_(bytes) {}

  std::size_t size() const { return bytes_.size(); }
  std::string_view slice(std::size_t begin, std::size_t end) const { return bytes_.substr(begin, end - begin); }
  bool has(std::size_t at, std::string_view part) const { return at <= size() && bytes_.substr(at).starts_with(part); }
  char operator[](std::size_t at) const { return at < size() ? bytes_[at] : ' '; }

  Char char_at(std::size_t at) const {
    if (at >= size()) return {};
    const char byte = bytes_[at];
    if (static_cast<unsigned char>(byte) >= 0x80) return decode(at);
    const CharClass type = is_lower(byte)                                  ? CharClass::kLower
                           : byte == ' ' || (byte >= '\t' && byte <= '\r') ? CharClass::kSpace
                           : is_upper(byte)                                ? CharClass::kUpper
                           : is_digit(byte)                                ? CharClass::kDigit
                                                                           : CharClass::kOther;
    return {static_cast<char32_t>(byte), 1, type};
  }
  Char char_before(std::size_t at) const;

  /// The end of the run of characters that pass `test`.
  template <class Test>
  std::size_t skip(std::size_t at, const Test& test) const {
    for (Char c = char_at(at); c.size != 0 && test(c); c = char_at(at)) at += c.size;
    return at;
  }
  std::size_t skip_word(std::size_t at) const {
    while (is_lower((*this)[at])) ++at;
    return skip(at, [](Char c) { return c.is_in_word(); });
  }
  std::size_t skip_any(std::size_t at, std::string_view bytes) const {
    while (at < size() && is_one_of(bytes_[at], bytes)) ++at;
    return at;
  }
  std::size_t skip_digits(std::size_t at) const {
    while (is_digit((*this)[at])) ++at;
    return at;
  }
  /// The end of the run of the character at `at`.
  std::size_t skip_repeats(std::size_t at) const {
    return skip(at, [code = char_at(at).code](Char c) { return c.code == code; });
  }

 private:
  Char decode(std::size_t at) const;

  std::string_view bytes_;
};

/// What parts two tokens.
enum class Gap : std::uint8_t { kNone, kSpace, kLine, kParagraph };

/// Moves `at` past white space.
Gap skip_gap(const Text& text, std::size_t& at);

/// A hash that ignores case and the shape of apostrophes. Never 0. Model files depend on it.
std::uint64_t word_key(std::string_view word);

}  // namespace wortkern::tokens
