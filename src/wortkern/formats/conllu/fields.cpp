#include "wortkern/formats/conllu/fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "wortkern/base/unicode.hpp"
#include "wortkern/corpus/lemma.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

constexpr std::string_view kEscaped = " \t\n\r|\\";
constexpr std::string_view kEscapes = "stnrp\\";

/// The bytes of the control character or line separator at the start; 0 if there is none.
std::size_t break_size(std::string_view text) {
  if (static_cast<unsigned char>(text[0]) < ' ') return 1;
  if (text.starts_with("\u0085")) return 2;
  return text.starts_with("\u2028") || text.starts_with("\u2029") ? 3 : 0;
}

}  // namespace

Comment::Comment(std::string_view line) {
  line.remove_prefix(1);
  key = trim(take_until(line, '='));
  value = trim(line);
}

bool Comment::is_label() const {
  return (key.size() == 5 || key.size() == 11) && (fold_case(key) == "label" || fold_case(key) == "meta::label");
}

std::string_view misc_value(std::string_view misc, std::string_view prefix) {
  while (misc.size() > prefix.size()) {
    if (const std::string_view item = take_until(misc, '|'); item.starts_with(prefix))
      return item.substr(prefix.size());
  }
  return {};
}

MiscItems::MiscItems(std::string_view misc) {
  while (misc.size() > 1) {
    const std::string_view item = take_until(misc, '|');
    const auto take = [&](std::string_view prefix, std::string_view& value) {
      if (item.starts_with(prefix) && value.empty()) value = item.substr(prefix.size());
    };
    if (item.starts_with('S')) {
      is_glued = is_glued || item == "SpaceAfter=No";
      take("SpacesBefore=", spaces_before);
      take("SpacesAfter=", spaces_after);
      take(kSenseKey, sense);
    } else {
      take("NE=", entity);
      take(kWholeVerbKey, whole_verb);
    }
  }
}

std::string with_misc_value(std::string_view misc, std::string_view prefix, std::string_view value) {
  std::string result;
  const auto add = [&](std::string_view item) -> std::string& { return (result += result.empty() ? "" : "|") += item; };
  while (!misc.empty()) {
    if (const std::string_view item = take_until(misc, '|'); !item.starts_with(prefix)) add(item);
  }
  if (!value.empty()) add(prefix) += value;
  return result;
}

void append_escaped_spaces(std::string& out, std::string_view spaces) {
  for (const char32_t space : to_code_points(spaces)) {
    const std::size_t known = space < 0x80 ? kEscaped.find(static_cast<char>(space)) : std::string_view::npos;
    out += known == std::string_view::npos ? fmt::format("\\u{:04X}", static_cast<std::uint32_t>(space))
                                           : std::string{'\\', kEscapes[known]};
  }
}

void append_unescaped_spaces(std::string& out, std::string_view escaped) {
  while (!escaped.empty()) {
    std::uint16_t code = 0;
    const char* digits = escaped.data();
    if (escaped.size() >= 6 && escaped.starts_with("\\u") &&
        std::from_chars(digits + 2, digits + 6, code, 16).ptr == digits + 6 && (code < 0xD800 || code > 0xDFFF)) {
      append_utf8(out, code);
      escaped.remove_prefix(6);
    } else if (escaped.size() >= 2 && escaped[0] == '\\' && kEscapes.find(escaped[1]) != std::string_view::npos) {
      out += kEscaped[kEscapes.find(escaped[1])];
      escaped.remove_prefix(2);
    } else {
      out += escaped[0];
      escaped.remove_prefix(1);
    }
  }
}

void append_on_one_line(std::string& out, std::string_view text) {
  const auto may_break = [](unsigned char byte) { return byte < ' ' || byte == 0xC2 || byte == 0xE2; };
  while (true) {
    const auto plain = static_cast<std::size_t>(std::ranges::find_if(text, may_break) - text.begin());
    out += text.substr(0, plain);
    text.remove_prefix(plain);
    if (text.empty()) return;
    const std::size_t size = break_size(text);
    out += size == 0 ? text[0] : ' ';
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
}

}  // namespace wortkern
