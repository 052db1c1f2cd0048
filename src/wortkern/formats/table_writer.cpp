#include "wortkern/formats/table_writer.hpp"

#include <algorithm>
#include <charconv>

namespace wortkern {
namespace {

bool is_signed_number(std::string_view text) {
  if (!text.starts_with('-') && !text.starts_with('+')) return false;
  text.remove_prefix(1);
  if (text.empty()) return true;  // a lone sign is a common label, and no formula
  double number = 0;
  const char* end = text.data() + text.size();
  return text.find_first_of("0123456789.") == 0 && std::from_chars(text.data(), end, number).ptr == end;
}

}  // namespace

bool needs_formula_guard(std::string_view text) {
  // Apostrophes before a formula get one more, so that the reader can always take one away.
  text.remove_prefix(std::min(text.size(), text.find_first_not_of("' \t\r\n")));
  return text.substr(0, 1).find_first_of("=+-@") == 0 && !is_signed_number(text);
}

std::string table_cell(std::string_view text, char separator) {
  const bool guarded = needs_formula_guard(text);
  // A spreadsheet splits CSV at the separator of its own locale, so each of them calls for quotes.
  const std::string_view special = separator == '\t' ? "\"\t\r\n" : "\"\t\r\n,;";
  if (!guarded && text.find_first_of(special) == std::string_view::npos) return std::string(text);
  std::string cell = guarded ? "\"'" : "\"";
  for (const char byte : text) cell.append(byte == '"' ? 2 : 1, byte);
  return cell + '"';
}

std::string table_row(const std::vector<std::string>& cells, char separator) {
  std::string row;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i > 0) row += separator;
    row += table_cell(cells[i], separator);
  }
  return row.empty() ? "\"\"\n" : row + '\n';
}

}  // namespace wortkern
