#pragma once

#include <string>
#include <string_view>
#include <vector>

// Writes CSV (separator ',') and TSV ('\t') in which users' text stays text in a spreadsheet.
namespace wortkern {

/// The cell as it stands in the file. It is quoted if it holds a separator, quote or line break, and gets an apostrophe
/// in front if a spreadsheet would run it as a formula. Numbers such as -1.5 stay as they are. Our reader undoes both.
std::string table_cell(std::string_view text, char separator = '\t');

/// One line of such cells, with its line end. CRLF in a cell reads back as LF. In TSV alone, a cell whose tabs and line
/// breaks line up as whole rows is ambiguous, and reads back as those rows.
std::string table_row(const std::vector<std::string>& cells, char separator = '\t');

/// Whether `table_cell` puts an apostrophe before this text.
bool needs_formula_guard(std::string_view text);

}  // namespace wortkern
