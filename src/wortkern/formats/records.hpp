#pragma once

#include <cstddef>
#include <string_view>

#include "wortkern/formats/table.hpp"

// Splits delimited text into rows. The first becomes the table's header; empty ones are left out.
namespace wortkern {

/// For a table of one column: this byte never occurs in UTF-8.
constexpr char kNoSeparator = '\xFF';

struct Dialect {
  char separator = ',';
  bool padded = false;       ///< spaces around cells are layout, as in "label, text"
  bool stray_quotes = true;  ///< a quote inside an unquoted cell is text, not an error
  std::size_t first_line = 1;
};

/// As RFC 4180 has it. Throws InputError for a quote that is not closed. In a text that `goes_on` it may close
/// later, so the lines of its row are returned instead.
std::string_view split_quoted(std::string_view text, const Dialect& dialect, Table& table, bool goes_on);

/// A row is a line, and quotes are text.
void split_plain(std::string_view text, const Dialect& dialect, Table& table);

/// The cells of one line; quotes are text.
Row split_line(std::string_view line, std::size_t number, char separator);

}  // namespace wortkern
