#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace wortkern {

struct Row {
  std::size_t line = 0;  ///< where it starts, from 1; 0 if it has no line of its own
  std::vector<std::string> cells;

  /// Empty past the end of the row.
  std::string_view cell(std::size_t column) const { return column < cells.size() ? cells[column] : std::string_view(); }
  /// How many cells hold more than white space.
  std::size_t filled() const;
};

/// What every reader of a format without annotation yields: cells that have no meaning yet.
struct Table {
  std::string name;  ///< for messages
  Row header;
  std::vector<Row> rows;
  std::vector<std::string> notes;
  /// Cells were told apart by separators, so a row of the wrong length is a sign of a misreading.
  bool delimited = false;
  bool is_last = true;  ///< else it is a part of a file, and more rows follow

  /// Appends a row, and refuses a table past the limits.
  void add(Row row);
  /// Refuses a table that would be past the limits with this many columns.
  void check_size(std::size_t columns, std::size_t line) const;
};

/// A name or cell in quotes for a message: on one line, and cut if it is long.
std::string in_quotes(std::string_view text);

/// "line 3", "lines 3, 9 and 12". Long lists are cut.
std::string name_lines(const std::vector<std::size_t>& lines);

}  // namespace wortkern
