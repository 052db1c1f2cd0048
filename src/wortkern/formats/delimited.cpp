#include "wortkern/formats/delimited.hpp"

#include <algorithm>
#include <optional>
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

/// What the file's quotes and apostrophes mean is decided in the first part that has any.
class DelimitedReader {
 public:
  DelimitedReader(TextParts& parts, const ReadOptions& options, Table& table)
      : parts_(parts), options_(options), table_(table) {}

  void operator()() {
    const std::string part = parts_.next();
    std::string_view text = part;
    dialect_.first_line = parts_.first_line();
    if (!std::exchange(table_.delimited, true)) {
      dialect_ = find_dialect(text, options_, table_);
      const bool has_tabs =
          dialect_.separator == '\t' || (dialect_.separator == kNoSeparator && options_.format == "tsv");
      if (!has_tabs) is_quoted_ = true;
    }
    if (!is_quoted_) {
      split_tabs(text);
    } else if (*is_quoted_) {
      parts_.put_back(split_quoted(text, dialect_, table_, !parts_.at_end()));
    } else {
      split_plain(text, dialect_, table_);
    }
    remove_formula_guards(text);
  }

 private:
  /// In most TSV a quote is text, but spreadsheets quote as in CSV. Takes that reading only if it is valid throughout
  /// and some quote had a reason to be there.
  void split_tabs(std::string_view text) {
    const Table before = table_;
    split_plain(text, dialect_, table_);
    const auto opens_quote = [](std::string_view cell) { return cell.starts_with('"'); };
    const bool quoted_header = std::ranges::any_of(table_.header.cells, opens_quote);
    if (!quoted_header && !any_cell(table_, opens_quote)) return;
    Table quoted = before;
    std::string_view unfinished;
    try {
      dialect_.stray_quotes = quoted_header;
      unfinished = split_quoted(text, dialect_, quoted, !parts_.at_end());
    } catch (const InputError&) {
      if (quoted_header) throw;
      is_quoted_ = false;
      return;
    }
    if (!unfinished.empty()) {
      parts_.put_back(unfinished);
      table_ = before;
      return split_tabs(text.substr(0, text.size() - unfinished.size()));
    }
    const auto needs_quotes = [](std::string_view cell) {
      return cell.find_first_of("\"\t\n\r") != kNowhere || is_guarded(cell);
    };
    // A quotation that runs over several whole rows also looks like one cell with line breaks.
    const bool swallows_rows = quoted.rows.size() < table_.rows.size() && is_rectangular(table_) &&
                               !any_cell(quoted, [](std::string_view cell) { return cell.find('"') != kNowhere; });
    is_quoted_ = quoted_header || (!swallows_rows && any_cell(quoted, needs_quotes));
    if (*is_quoted_) {
      table_ = std::move(quoted);
      return;
    }
    table_.notes.emplace_back(
        "Quotes around cells were read as part of the text; if a spreadsheet added them, save the table as CSV or "
        "XLSX.");
  }

  /// Takes away the apostrophes of `table_cell`, but only in a file that has them exactly where and as it writes them.
  void remove_formula_guards(std::string_view text) {
    std::vector<std::string*> guarded;
    std::size_t position = 0;
    for (Row& row : table_.rows) {
      for (std::string& cell : row.cells) {
        if (!may_have_guards_) return;
        if (!needs_formula_guard(cell)) continue;
        position = is_guarded(cell) ? text.find(table_cell(std::string_view(cell).substr(1)), position) : kNowhere;
        may_have_guards_ = position != kNowhere;
        guarded.push_back(&cell);
      }
    }
    if (!may_have_guards_) return;
    for (std::string* cell : guarded) cell->erase(0, 1);
  }

  TextParts& parts_;
  const ReadOptions& options_;
  Table& table_;
  Dialect dialect_;
  std::optional<bool> is_quoted_;
  bool may_have_guards_ = true;
};

}  // namespace

Table read_delimited(ByteSource source, const ReadOptions& options) {
  Table table{source.name()};
  TextParts text(std::move(source), options.encoding, /*at_once=*/true);
  DelimitedReader(text, options, table)();
  return table;
}

AddRows delimited_rows(TextParts& text, const ReadOptions& options, Table& table) {
  return DelimitedReader(text, options, table);
}

}  // namespace wortkern
