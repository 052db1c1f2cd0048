#include "wortkern/formats/treebanks/feature_columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/treebanks/builder.hpp"

namespace wortkern {
namespace {

std::string unescaped(std::string_view spelled) {
  std::string item;
  while (!spelled.empty()) {
    std::uint16_t code = 0;
    std::size_t length = 2;
    if (spelled.starts_with("\\s")) {
      item += ' ';
    } else if (spelled.starts_with("\\\\") || spelled.starts_with("\\_")) {
      item += spelled[1];
    } else if (spelled.starts_with("\\u") && spelled.size() >= 6 &&
               std::from_chars(&spelled[2], spelled.data() + 6, code, 16).ptr == spelled.data() + 6 &&
               (code & 0xF800) != 0xD800) {
      append_utf8(item, code);
      length = 6;
    } else {
      item += spelled[0];
      length = 1;
    }
    spelled.remove_prefix(length);
  }
  return item;
}

}  // namespace

void append_item(std::string_view item, std::string& list) {
  if (!list.empty()) list += ' ';
  if (item.empty() || item == "_") {
    list += item.empty() ? "_" : "\\_";
  } else if (std::ranges::all_of(item, [](unsigned char byte) { return byte > ' ' && byte != '\\'; }) &&
             trim(item) == item) {
    list += item;
  } else {
    for (const char32_t code_point : to_code_points(item)) {
      std::string character;
      append_utf8(character, code_point);
      if (code_point == ' ' || code_point == '\\') {
        list += code_point == ' ' ? "\\s" : "\\\\";
      } else {
        list += trim(character).empty() ? fmt::format("\\u{:04X}", static_cast<unsigned>(code_point)) : character;
      }
    }
  }
}

std::vector<std::string> split_items(std::string_view list) {
  std::vector<std::string_view> fields;
  split_fields(list, " \t\r\n", fields);
  std::vector<std::string> items;
  for (const std::string_view field : fields) items.push_back(field == "_" ? "" : unescaped(field));
  return items;
}

}  // namespace wortkern
