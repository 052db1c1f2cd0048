#include "wortkern/annotate/tokenizer/patterns.hpp"

#include <unicode/uchar.h>

#include <algorithm>

namespace wortkern::tokens {
namespace {

constexpr std::size_t kLongestName = 128;
constexpr std::size_t kLongestTag = 2048;

/// A URL ends before a bracket that it did not open, and without the punctuation after it.
std::size_t path_end(const Text& text, std::size_t at) {
  std::size_t end = at;
  std::size_t depth = 0;
  for (Char c = text.char_at(at); !c.is_space(); c = text.char_at(at)) {
    if (!c.is_in_word() && (c.code > U'~' || c.code < U' ' || c.is_one_of(U"<>\""))) break;
    if (c.is_one_of(U"([{")) ++depth;
    if (c.is_one_of(U")]}") && depth-- == 0) break;
    at += c.size;
    if (!c.is_one_of(U".,;:!?'*([{^")) end = at;
  }
  return end;
}

/// The end of words that are joined by single `joints`.
std::size_t name_end(const Text& text, std::size_t at, std::string_view joints) {
  const std::size_t limit = at + kLongestName;
  for (Char c = text.char_at(at); at < limit; c = text.char_at(at)) {
    if (!c.is_in_word() && !(is_one_of(text[at], joints) && text.char_at(at + 1).is_alphanumeric())) break;
    at += c.size;
  }
  return at;
}

bool ends_word(const Text& text, std::size_t at) { return !text.char_at(at).is_alphanumeric(); }

/// ":-)" and its kin, read with the head tilted left.
std::size_t sideways_face_end(const Text& text, std::size_t at) {
  const char eyes = text[at];
  const Char before = text.char_before(at);
  std::size_t mouth = at + 1;
  if (text[mouth] == '\'') ++mouth;
  if (text[mouth] == '-' || (is_one_of(text[mouth], "oO^") && is_one_of(text[mouth + 1], ")(D"))) ++mouth;
  const bool has_nose = mouth > at + 1;
  const char shape = text[mouth];
  if (is_one_of(eyes, "8xX")) {
    if (before.is_alphanumeric() || !(has_nose ? is_one_of(shape, ")D") : shape == 'D' && eyes != '8')) return 0;
  } else if (!is_one_of(shape, eyes == '=' ? ")(DPpO/]" : ")(DdPpOo*/\\|][}>Ss3xX$@")) {
    return 0;
  }
  const std::size_t end = text.skip_repeats(mouth);
  if (shape == ')') return end;
  if (!ends_word(text, end) && !(has_nose && shape == '(')) return 0;
  if (has_nose) return end;
  if (shape == '/' && end == mouth + 2) return 0;
  if (is_one_of(shape, "([") && text.char_at(end).is_one_of(U"\"„“'(")) return 0;
  // After a word, the colon is mostly just that: "**Note:**", "2:3".
  return (before.is_in_word() || (before.code == U'.' && is_one_of(shape, "S3"))) &&
                 (eyes == '=' || !is_one_of(shape, "(DPp"))
             ? 0
             : end;
}

/// "^_^" and its kin.
std::size_t upright_face_end(const Text& text, std::size_t at) {
  const char left = text[at];
  if (!is_one_of(text[at + 1], "_.-")) return 0;
  const std::size_t right = text[at + 1] == '_' ? text.skip_repeats(at + 1) : at + 2;
  const bool are_round = is_one_of(left, "oO0") && is_one_of(text[right], "oO") && left != text[right];
  const bool match = left == '>' ? text[right] == '<' : text[right] == left;
  const std::string_view eyes = text[at + 1] == '_' ? "^->*;TxXoO@=" : text[at + 1] == '.' ? "^->*" : "^*";
  return (are_round || (match && is_one_of(left, eyes))) && ends_word(text, right + 1) ? right + 1 : 0;
}

bool has_property(Char c, UProperty property) {
  return u_hasBinaryProperty(static_cast<UChar32>(c.code), property) != 0;
}

}  // namespace

std::size_t address_end(const Text& text, std::size_t at, const Lexicon& lexicon) {
  const std::size_t end = name_end(text, at, "._-+");
  const std::string_view name = text.slice(at, end);
  if (text.has(end, "://") || (name == "mailto" && text[end] == ':')) {
    return std::ranges::all_of(name, [](char c) { return is_lower(c) || is_upper(c); }) ? path_end(text, at) : 0;
  }
  const std::size_t sign = text.has(end, "...@") ? end + 3 : end;  // as mailing list archives mask them
  if (text[sign] == '@' && text.char_at(sign + 1).is_alphanumeric()) return name_end(text, sign + 1, "._-");
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos) return 0;
  const std::string_view ending = name.substr(dot + 1);
  // "done.Be" is a missing space.
  const bool is_capitalized = ending.size() > 1 && is_upper(ending[0]) && is_lower(ending[1]);
  if (!name.starts_with("www.") && (is_capitalized || !lexicon.has(ending, kDomainEnding))) return 0;
  return text[end] == '/' ? path_end(text, end) : end;
}

std::size_t markup_end(const Text& text, std::size_t at) {
  if (text[at] == '&') {
    const std::size_t start = at + (text[at + 1] == '#' ? 2 : 1);
    const std::size_t end = name_end(text, start, "");
    return text[end] == ';' && end >= start + 2 && end <= start + 8 ? end + 1 : 0;
  }
  const std::size_t start = at + (is_one_of(text[at + 1], "/?") ? 2 : 1);
  if (text[at] != '<' || !text.char_at(start).is_letter()) return 0;
  const std::size_t name = name_end(text, start, ":_-");
  std::size_t end = text.skip_any(name, " /");
  if (text[end] == '>') return end + 1;
  // Without an attribute it is rather "a <b and c> d".
  if (text[name] != ' ' || text[name_end(text, end, ":_-")] != '=') return 0;
  for (; end < std::min(text.size(), at + kLongestTag) && !is_one_of(text[end], "<\n\r"); ++end) {
    if (text[end] == '>') return end + 1;
  }
  return 0;
}

std::size_t handle_end(const Text& text, std::size_t at) {
  if (!is_one_of(text[at], "#@") || (text[at] == '@' && text.char_before(at).is_in_word())) return 0;
  const std::size_t end = text.skip(at + 1, [](Char c) { return c.is_in_word() || c.code == U'_'; });
  return end > text.skip_digits(at + 1) ? end : 0;
}

std::size_t arrow_end(const Text& text, std::size_t at) {
  const std::size_t shaft = text[at] == '<' ? at + 1 : at;
  if (!is_one_of(text[shaft], "-=")) return 0;
  const std::size_t tip = text.skip_repeats(shaft);
  const std::size_t end = text.skip_any(tip, ">");
  return shaft > at || end > tip ? end : 0;
}

std::size_t emoji_end(const Text& text, std::size_t at) {
  const Char first = text.char_at(at);
  std::size_t end = at + first.size;
  if (first.code < 0x80) {
    if (text.has(end, "\uFE0F")) end += 3;
    return text.has(end, "\u20E3") ? end + 3 : 0;
  }
  if (has_property(first, UCHAR_REGIONAL_INDICATOR)) {
    return has_property(text.char_at(end), UCHAR_REGIONAL_INDICATOR) ? end + first.size : end;
  }
  if (first.is_one_of(U"©®™") || !has_property(first, UCHAR_EXTENDED_PICTOGRAPHIC)) return 0;
  bool is_joined = false;
  return text.skip(end, [&](Char c) {
    const bool belongs = c.type == CharClass::kMark || has_property(c, UCHAR_EMOJI_MODIFIER) ||
                         (is_joined && has_property(c, UCHAR_EXTENDED_PICTOGRAPHIC));
    is_joined = c.code == U'\u200D';
    return belongs;
  });
}

std::size_t emoticon_end(const Text& text, std::size_t at) {
  if (const std::size_t end = upright_face_end(text, at)) return end;
  switch (text[at]) {
    case ':':
      if (is_lower(text[at + 1]) && !text.char_before(at).is_in_word()) {
        const std::size_t end = name_end(text, at + 1, "_");
        if (text[end] == ':' && end > at + 3 && ends_word(text, end + 1)) return end + 1;
      }
      [[fallthrough]];
    case ';':
    case '=':
    case '8':
    case 'x':
    case 'X':
      return sideways_face_end(text, at);
    case '^':
      return text[at + 1] == '^' ? text.skip_repeats(at) : 0;
    case '<': {
      const std::size_t lobes = at + (text[at + 1] == '/' ? 2 : 1);
      if (text[lobes] != '3') return 0;
      const std::size_t end = text.skip_repeats(lobes);
      const bool is_number = is_digit(text[at - 1]) || (is_one_of(text[end], ".,") && is_digit(text[end + 1]));
      return ends_word(text, end) && !is_number ? end : 0;
    }
    case '(': {
      const std::size_t eyes = at + (text[at + 1] == '-' ? 2 : 1);
      return is_one_of(text[eyes], ":;") && text.char_at(eyes + 1).is_space() ? eyes + 1 : 0;
    }
    default:
      return text.has(at, "\\o/") ? at + 3 : text.has(at, "¯\\_(ツ)_/¯") ? at + sizeof "¯\\_(ツ)_/¯" - 1 : 0;
  }
}

std::size_t listed_emoticon_end(const Text& text, std::size_t at, std::span<const std::string> emoticons) {
  std::size_t longest = 0;
  for (auto it = std::lower_bound(emoticons.begin(), emoticons.end(), text.slice(at, at + 1));
       it != emoticons.end() && it->front() == text[at]; ++it) {
    if (!text.has(at, *it)) continue;
    const Char last = text.char_before(at + it->size());
    const std::size_t end = text.skip_repeats(at + it->size() - last.size);
    if (!last.is_alphanumeric() || ends_word(text, end)) longest = std::max(longest, end);
  }
  return longest;
}

}  // namespace wortkern::tokens
