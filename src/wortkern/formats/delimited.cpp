#include "wortkern/formats/delimited.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/columns.hpp"
#include "wortkern/formats/limits.hpp"
#include "wortkern/formats/records.hpp"
#include "wortkern/formats/table_writer.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

constexpr auto kNowhere = std::string_view::npos;

/// The first lines that are not empty, split roughly: a title need not be valid CSV.
std::vector<Row> top_rows(std::string_view text, std::size_t first_line, char separator) {
  std::vector<Row> rows;
  for (std::size_t number = first_line; !text.empty() && rows.size() < kHeaderSearchRows; ++number) {
    Row row = split_line(take_until(text, '\n'), number, separator);
    for (std::string& cell : row.cells) {
      if (trim(cell).starts_with('"') || trim(cell).ends_with('"')) std::erase(cell, '"');
    }
    if (row.filled() > 0) rows.push_back(std::move(row));
  }
  return rows;
}

/// Works out the dialect, and moves `text` on to the header.
Dialect find_dialect(std::string_view& text, const ReadOptions& options, Table& table) {
  Dialect dialect;
  std::string separators = ",;\t|";
  std::string_view rest = text;
  std::string hint(take_until(rest, '\n').substr(0, 64));
  std::erase(hint, '"');
  if (hint.size() > 4 && loose_key(hint.substr(0, 4)) == "sep=" && hint.find_first_not_of(hint[4], 4) == kNowhere) {
    separators = hint.substr(4, 1);
    text = rest;
    dialect.first_line = 2;
  }

  std::vector<Row> top;  // the title, then the header
  std::tuple<int, bool, std::ptrdiff_t, std::size_t> best{-1, false, 0, 0};
  for (const char separator : separators) {
    std::vector<Row> rows = top_rows(text, dialect.first_line, separator);
    if (rows.empty()) continue;
    const HeaderMatch match = find_header(rows, options);
    // The earlier line wins, so that commas in the texts do not pass for the header's separator.
    const Row& header = rows[match.row];
    const std::tuple rank{match.names, match.names == 0 && header.filled() > 1,
                          -static_cast<std::ptrdiff_t>(header.line), header.cells.size()};
    if (rank <= best) continue;
    best = rank;
    rows.resize(match.row + 1);
    top = std::move(rows);
    dialect.separator = separator;
  }
  if (top.empty()) throw InputError(table.name, 0, "is empty; a table needs a header and a row for each text");
  if (top.back().cells.size() == 1) dialect.separator = kNoSeparator;

  // A quoted name in the header may hold a line break, so the header can start above the line that was found.
  std::string_view open_quote;
  std::size_t open_line = 0;
  for (; dialect.first_line < top.back().line; ++dialect.first_line) {
    const std::string_view from = text;
    if (std::ranges::count(take_until(text, '\n'), '"') % 2 == 0) continue;
    open_quote = open_quote.empty() ? from : std::string_view();
    open_line = dialect.first_line;
  }
  const std::string_view header = text.substr(0, text.find('\n'));
  if (!open_quote.empty() && std::ranges::count(header, '"') % 2 == 1) {
    text = open_quote;
    dialect.first_line = open_line;
  }
  const auto is_padded = [](const std::string& cell) { return cell.starts_with(' ') || cell.ends_with(' '); };
  const Row names = split_line(header, 0, dialect.separator);
  dialect.padded = names.cells.size() > 1 && (std::all_of(names.cells.begin() + 1, names.cells.end(), is_padded) ||
                                              std::all_of(names.cells.begin(), names.cells.end() - 1, is_padded));
  std::erase_if(top, [&](const Row& row) { return row.line >= dialect.first_line; });
  note_title(table, top);
  return dialect;
}

template <class Test>
bool any_cell(const Table& table, const Test& test) {
  return std::ranges::any_of(table.rows, [&](const Row& row) { return std::ranges::any_of(row.cells, test); });
}

bool is_guarded(std::string_view cell) { return cell.starts_with('\'') && needs_formula_guard(cell); }

bool is_rectangular(const Table& table) {
  return std::ranges::all_of(table.rows, [&](const Row& row) { return row.cells.size() == table.header.cells.size(); });
}

/// In most TSV a quote is text, but spreadsheets quote as in CSV. Takes that reading only if it is valid throughout
/// and some quote had a reason to be there.
void split_tabs(std::string_view text, Dialect dialect, Table& table) {
  Table quoted = table;
  split_plain(text, dialect, table);
  const auto opens_quote = [](std::string_view cell) { return cell.starts_with('"'); };
  const bool quoted_header = std::ranges::any_of(table.header.cells, opens_quote);
  if (!quoted_header && !any_cell(table, opens_quote)) return;
  try {
    dialect.stray_quotes = quoted_header;
    split_quoted(text, dialect, quoted);
  } catch (const InputError&) {
    if (quoted_header) throw;
    return;
  }
  const auto needs_quotes = [](std::string_view cell) {
    return cell.find_first_of("\"\t\n\r") != kNowhere || is_guarded(cell);
  };
  // A quotation that runs over several whole rows also looks like one cell with line breaks.
  const bool swallows_rows = quoted.rows.size() < table.rows.size() && is_rectangular(table) &&
                             !any_cell(quoted, [](std::string_view cell) { return cell.find('"') != kNowhere; });
  if (quoted_header || (!swallows_rows && any_cell(quoted, needs_quotes))) {
    table = std::move(quoted);
    return;
  }
  table.notes.emplace_back(
      "Quotes around cells were read as part of the text; if a spreadsheet added them, save the table as CSV or XLSX.");
}

/// Takes away the apostrophes of `table_cell`, but only in a file that has them exactly where and as it writes them.
void remove_formula_guards(std::string_view text, Table& table) {
  std::vector<std::string*> guarded;
  std::size_t position = 0;
  for (Row& row : table.rows) {
    for (std::string& cell : row.cells) {
      if (!needs_formula_guard(cell)) continue;
      if (!is_guarded(cell)) return;
      position = text.find(table_cell(std::string_view(cell).substr(1)), position);
      if (position == kNowhere) return;
      guarded.push_back(&cell);
    }
  }
  for (std::string* cell : guarded) cell->erase(0, 1);
}

}  // namespace

Table read_delimited(ByteSource source, const ReadOptions& options) {
  Table table{.name = source.name(), .delimited = true};
  const std::string whole = read_text(std::move(source), options.encoding);
  std::string_view text = whole;
  const Dialect dialect = find_dialect(text, options, table);
  if (dialect.separator == '\t' || (dialect.separator == kNoSeparator && options.format == "tsv")) {
    split_tabs(text, dialect, table);
  } else {
    split_quoted(text, dialect, table);
  }
  remove_formula_guards(text, table);
  return table;
}

}  // namespace wortkern
