#include "wortkern/formats/columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/limits.hpp"

namespace wortkern {
namespace {

std::string_view name_or(std::string_view given, std::string_view usual) { return given.empty() ? usual : given; }

bool names(std::string_view cell, std::string_view key) {
  // The length spares folding whole texts, none of which can match.
  return trim(cell).size() <= 4 * key.size() + 8 && loose_key(cell) == key;
}

bool has_cell(const Row& row, std::string_view key) {
  return std::ranges::any_of(row.cells, [&](const std::string& cell) { return names(cell, key); });
}

std::size_t pick(const Table& table, std::string_view given, std::string_view usual, bool required) {
  if (given.empty() && !required) return find_column(table, usual);
  return require_column(table, name_or(given, usual), fmt::format("--{}", usual));
}

}  // namespace

HeaderMatch find_header(std::span<const Row> rows, const ReadOptions& options) {
  const std::string text = loose_key(name_or(options.text_column, "text"));
  const std::string label = loose_key(name_or(options.label_column, "label"));
  HeaderMatch best;
  std::size_t fullest = 0;
  for (std::size_t i = 0; i < std::min(rows.size(), kHeaderSearchRows); ++i) {
    const int found = (has_cell(rows[i], text) ? 2 : 0) + (has_cell(rows[i], label) ? 1 : 0);
    if (found == 3) return {i, found};
    // One name alone may be a value, so it counts only where all above is as narrow as a title.
    const std::size_t filled = rows[i].filled();
    if (found > best.names && (filled > fullest || fullest == 1)) best = {i, found};
    if (best.names == 0 && fullest < 2 && filled >= 2) best.row = i;
    fullest = std::max(fullest, filled);
  }
  return best;
}

void note_title(Table& table, std::span<const Row> title) {
  if (title.empty()) return;
  std::vector<std::size_t> lines;
  for (const Row& row : title) lines.push_back(row.line);
  table.notes.push_back(fmt::format("Skipped {} above the header as a title.", name_lines(lines)));
}

std::size_t find_column(const Table& table, std::string_view name) {
  const std::string key = loose_key(name);
  std::size_t found = kNoColumn;
  for (std::size_t i = 0; i < table.header.cells.size(); ++i) {
    if (!names(table.header.cells[i], key)) continue;
    if (found != kNoColumn) {
      throw InputError(
          table.name, table.header.line,
          fmt::format("columns {} and {} are both called {}; rename one", found + 1, i + 1, in_quotes(name)));
    }
    found = i;
  }
  return found;
}

std::size_t require_column(const Table& table, std::string_view name, std::string_view option) {
  if (const std::size_t column = find_column(table, name); column != kNoColumn) return column;
  std::vector<std::string> found;
  for (const std::string& cell : table.header.cells) {
    if (!trim(cell).empty()) found.push_back(in_quotes(trim(cell)));
  }
  throw InputError(
      table.name, table.header.line,
      fmt::format("no column is called {}; found {}. Name the right one with {}, or add a header that has it",
                  in_quotes(name), found.empty() ? "none" : listed(found, 50), option));
}

Columns::Columns(const Table& table, const ReadOptions& options)
    : text(pick(table, options.text_column, "text", options.needs_texts)),
      label(options.labelled ? pick(table, options.label_column, "label", true)
                             : find_column(table, name_or(options.label_column, "label"))),
      group(options.labelled ? pick(table, options.group_column, "group", false)
                             : find_column(table, name_or(options.group_column, "group"))),
      id(find_column(table, "id")) {
  // With --label group, say, that column no longer has its usual role.
  if (options.group_column.empty() && (group == label || group == text)) group = kNoColumn;
  if (id == text) id = kNoColumn;
  if (label == text && options.labelled) throw UsageError("--text and --label name the same column");
}

}  // namespace wortkern
