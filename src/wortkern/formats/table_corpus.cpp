#include "wortkern/formats/table_corpus.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/columns.hpp"

namespace wortkern {
namespace {

/// Tables that were joined end to end repeat their header.
void drop_repeated_headers(Table& table, const Columns& columns) {
  if (table.header.line == 0 || table.header.filled() < 2) return;
  std::vector<std::size_t> lines;
  std::erase_if(table.rows, [&](const Row& row) {
    const bool repeats = trim(row.cell(columns.text)) == trim(table.header.cell(columns.text)) &&
                         std::ranges::equal(row.cells, table.header.cells, {}, trim, trim);
    if (repeats) lines.push_back(row.line);
    return repeats;
  });
  if (!lines.empty()) table.notes.push_back(fmt::format("Skipped the repeated header in {}.", name_lines(lines)));
}

/// Only metadata may be left off the end of a row. Anything else may be a text that was cut in two.
void check_row_lengths(const Table& table, const Columns& columns) {
  std::size_t needed = 0;
  for (const std::size_t column : {columns.text, columns.label, columns.group, columns.id}) {
    if (column != kNoColumn) needed = std::max(needed, column + 1);
  }
  const std::size_t width = table.header.cells.size();
  for (const Row& row : table.rows) {
    std::size_t length = row.cells.size();
    while (length > width && trim(row.cells[length - 1]).empty()) --length;
    if (length >= needed && length <= width) continue;
    throw InputError(table.name, row.line,
                     fmt::format("this row has {}, but the header has {}; {}", counted(length, "cell"), width,
                                 length > width ? "put a text that holds the separator in quotes, or name the column"
                                                : "put a text that holds a line break in quotes, add the missing "
                                                  "separators, or remove the row"));
  }
}

/// A row without a group counts as independent of all others, which makes results look too good if it is not.
void check_gaps_in_groups(Table& table, const Columns& columns) {
  std::vector<std::size_t> gaps;
  std::unordered_set<std::string_view> names;
  for (const Row& row : table.rows) {
    const std::string_view name = trim(row.cell(columns.group));
    name.empty() ? gaps.push_back(row.line) : void(names.insert(name));
  }
  if (gaps.empty() || names.empty()) return;
  if (names.size() + gaps.size() == table.rows.size() && gaps.size() > names.size()) {
    throw InputError(table.name, gaps[0],
                     fmt::format("{} of {} have no group, and no group has two rows, as happens when merged cells are "
                                 "saved; fill the column {} down, or remove it",
                                 with_commas(gaps.size()), counted(table.rows.size(), "row"),
                                 in_quotes(table.header.cell(columns.group))));
  }
  table.notes.push_back(fmt::format("Found {} without a group, and took each for independent of all others: {}.",
                                    counted(gaps.size(), "row"), name_lines(gaps)));
}

/// Names the other columns, each differently, and returns where they are.
std::vector<std::size_t> take_metadata_names(const Table& table, const Columns& columns, std::vector<bool>& used,
                                             Corpus& corpus) {
  used.resize(std::max(used.size(), table.header.cells.size()));
  for (const Row& row : table.rows) {
    used.resize(std::max(used.size(), row.cells.size()));
    for (std::size_t i = 0; i < row.cells.size(); ++i) used[i] = used[i] || !trim(row.cells[i]).empty();
  }
  std::vector<std::size_t> kept;
  std::unordered_map<std::string, int> uses;
  for (std::size_t i = 0; i < used.size(); ++i) {
    if (i == columns.text || i == columns.label || i == columns.group || i == columns.id) continue;
    std::string name(trim(table.header.cell(i)));
    if (name.empty() && !used[i]) continue;
    if (name.empty()) name = fmt::format("column {}", i + 1);
    if (const int count = ++uses[loose_key(name)]; count > 1) name += fmt::format(" ({})", count);
    corpus.metadata_names.push_back(std::move(name));
    kept.push_back(i);
  }
  table.check_size(kept.size(), 0);
  return kept;
}

}  // namespace

Corpus table_to_corpus(Table table, const ReadOptions& options) { return TableConverter(options).take_rows(table); }

Corpus TableConverter::take_rows(Table& table) {
  const Columns columns(table, options_);
  drop_repeated_headers(table, columns);
  if (table.is_last && rows_before_ + table.rows.size() == 0) throw InputError(table.name, 0, "holds no texts");
  if (table.delimited) check_row_lengths(table, columns);
  if (options_.labelled || options_.grouped) check_gaps_in_groups(table, columns);
  const std::vector<bool> selected = filter_.select(table);

  Corpus corpus{.source = table.name, .notes = std::exchange(table.notes, {})};
  const std::vector<std::size_t> metadata = take_metadata_names(table, columns, used_columns_, corpus);
  corpus.documents.reserve(table.rows.size());
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    if (!selected[i]) continue;
    Row row = std::move(table.rows[i]);
    Document& document = corpus.documents.emplace_back();
    document.line = row.line;
    document.id = trim(row.cell(columns.id));
    if (document.id.empty()) document.id = std::to_string(rows_before_ + i + 1);
    document.label = row.cell(columns.label);
    document.group = row.cell(columns.group);
    for (const std::size_t column : metadata) document.metadata.emplace_back(trim(row.cell(column)));
    if (columns.text < row.cells.size()) document.text = std::move(row.cells[columns.text]);
  }
  rows_before_ += std::exchange(table.rows, {}).size();
  return corpus;
}

}  // namespace wortkern
