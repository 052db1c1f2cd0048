#include "wortkern/ingest/side_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/delimited.hpp"
#include "wortkern/formats/file_names.hpp"
#include "wortkern/formats/xlsx.hpp"

namespace wortkern {

std::string column_key(std::string_view name) {
  std::string key;
  for (const char32_t c : to_code_points(fold_case(trim(name)))) {
    if (!is_space(c) && !is_punctuation(c)) append_utf8(key, c);
  }
  return key;
}

std::optional<std::size_t> find_any_column(const Table& table, const std::vector<std::string>& columns) {
  const std::vector<std::string>& header = table.header.cells;
  for (const std::string& column : columns) {
    const auto found = std::ranges::find(header, column_key(column), column_key);
    if (found != header.end()) return found - header.begin();
  }
  return std::nullopt;
}

Table read_side_table(const std::string& path, const std::vector<std::string>& columns, const std::string& encoding,
                      const std::string& sheet) {
  const std::string format = content_extension(path);
  const auto read = [&](const std::string& column) {
    const ReadOptions options{
        .format = format, .encoding = encoding, .text_column = column, .label_column = column, .sheet = sheet};
    return format.starts_with("xls") ? read_xlsx(ByteSource::open(path), options)
                                     : read_delimited(ByteSource::open(path), options);
  };
  Table table = read(columns.front());
  for (std::size_t i = 1; !find_any_column(table, columns); ++i) {
    if (i == columns.size()) return table;
    table = read(columns[i]);
  }
  std::erase_if(table.rows, [&](const Row& row) {
    return row.filled() == 0 || std::ranges::equal(row.cells, table.header.cells, {}, trim, trim);
  });
  const std::size_t width = table.header.cells.size();
  for (const Row& row : table.rows) {
    for (std::size_t i = width; i < row.cells.size(); ++i) {
      if (trim(row.cells[i]).empty()) continue;
      throw InputError(table.name, row.line,
                       "this row has more cells than the header; put a cell that holds the separator in quotes");
    }
  }
  return table;
}

}  // namespace wortkern
