#include "wortkern/formats/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/limits.hpp"

namespace wortkern {

std::size_t Row::filled() const {
  return static_cast<std::size_t>(std::ranges::count_if(cells, [](const auto& text) { return !trim(text).empty(); }));
}

void Table::add(Row row) {
  check_size(std::max(row.cells.size(), header.cells.size()), row.line);
  rows.push_back(std::move(row));
}

void Table::check_size(std::size_t columns, std::size_t line) const {
  if (rows.size() < kMaxRows && columns <= kMaxColumns && rows.size() * columns < kMaxCells) return;
  throw InputError(name, line,
                   fmt::format("the table passes the limit of {} rows, {} columns or {} cells; split it, or remove "
                               "columns",
                               with_commas(kMaxRows), with_commas(kMaxColumns), with_commas(kMaxCells)));
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kMostCodePoints = 60;
  const std::u32string start = to_code_points(text.substr(0, 4 * (kMostCodePoints + 1)));
  std::string shown = "\"";
  for (const char32_t code_point : start.substr(0, kMostCodePoints)) {
    append_utf8(shown, code_point < U' ' ? U' ' : code_point);
  }
  return shown + (start.size() > kMostCodePoints ? "…\"" : "\"");
}

std::string name_lines(const std::vector<std::size_t>& lines) {
  std::vector<std::string> numbers;
  numbers.reserve(lines.size());
  for (const std::size_t line : lines) numbers.push_back(std::to_string(line));
  return (lines.size() == 1 ? "line " : "lines ") + listed(numbers);
}

}  // namespace wortkern
