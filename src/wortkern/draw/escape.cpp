#include "wortkern/draw/escape.hpp"

#include "wortkern/base/unicode.hpp"

namespace wortkern {
namespace {

bool allowed_in_xml(char32_t c) { return c >= ' ' ? c != 0xFFFE && c != 0xFFFF : c == '\t' || c == '\n' || c == '\r'; }

}  // namespace

std::string escape(std::string_view text) {
  std::string escaped;
  for (const char32_t c : to_code_points(text)) {
    if (c == '&') {
      escaped += "&amp;";
    } else if (c == '<') {
      escaped += "&lt;";
    } else if (c == '>') {
      escaped += "&gt;";
    } else if (c == '"') {
      escaped += "&quot;";
    } else if (c == '\'') {
      escaped += "&#39;";
    } else {
      append_utf8(escaped, allowed_in_xml(c) ? c : U'\uFFFD');
    }
  }
  return escaped;
}

}  // namespace wortkern
