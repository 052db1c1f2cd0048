#include "wortkern/taggers/gold/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/columns.hpp"
#include "wortkern/formats/delimited.hpp"
#include "wortkern/formats/file_names.hpp"
#include "wortkern/formats/row_writer.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/formats/xlsx.hpp"

namespace wortkern {
namespace {

constexpr std::string_view kOpen = "[[ ";
constexpr std::string_view kAllowed = "allowed:";
constexpr std::string_view kClose = " ]]";

Table read_table(const std::filesystem::path& path, const ReadOptions& options) {
  return (content_extension(path) == "xlsx" ? read_xlsx : read_delimited)(ByteSource::open(path), options);
}

std::size_t column_of(const Table& table, std::string_view name) {
  const std::size_t column = find_column(table, name);
  if (column == kNoColumn)
    throw InputError(table.name, table.header.line, fmt::format("the column {} is missing; restore it", name));
  return column;
}

/// "s3w7" is nothing that a spreadsheet would take for a date or a number.
Sheet::Place parse_place(const Table& table, const Row& row, std::string_view text) {
  const bool starts_well = take_until(text = trim(text), 's').empty();
  const Sheet::Place place{parse_count(take_until(text, 'w')).value_or(0), parse_count(text).value_or(0)};
  if (!starts_well || place.first == 0 || place.second == 0) {
    throw InputError(table.name, row.line,
                     "this row has no place such as s3w7; restore it, or remove a row that was added");
  }
  return place;
}

/// A tag that differs from just one known tag only in case, or in an apostrophe that a spreadsheet took, is that tag.
std::string known_tag(const std::set<std::string>& tagset, const std::string& typed) {
  if (typed.empty() || tagset.contains(typed)) return typed;
  const auto is_meant = [&](const std::string& tag) {
    return fold_case(tag) == fold_case(typed) || tag == "'" + typed;
  };
  return std::ranges::count_if(tagset, is_meant) == 1 ? *std::ranges::find_if(tagset, is_meant) : "";
}

}  // namespace

std::string context_of(const std::vector<std::string>& sentence, std::size_t word) {
  constexpr std::size_t kReach = 8;
  std::string context = word > kReach ? "… " : "";
  for (std::size_t i = word - std::min(word, kReach); i < std::min(sentence.size(), word + kReach + 1); ++i) {
    const bool looks_like_a_mark =
        sentence[i].find("[[") != std::string::npos || sentence[i].find("]]") != std::string::npos;
    context +=
        i == word ? fmt::format("{}{}{} ", kOpen, sentence[i], kClose) : (looks_like_a_mark ? "…" : sentence[i]) + ' ';
  }
  return context + (word + kReach + 1 < sentence.size() ? "…" : "");
}

void write_sheet(const Sheet& sheet, const std::filesystem::path& path) {
  std::vector<std::string> header{"place", "context", "token", "tag"};
  header.insert(header.end(), sheet.more_titles.begin(), sheet.more_titles.end());
  header.emplace_back("tagset");
  std::string tagset = fmt::format("{} rows, {} {}", sheet.rows.size(), sheet.column, kAllowed);
  for (const std::string& tag : sheet.tagset) tagset += ' ' + tag;
  OutputFile file(path);
  const auto writer = RowWriter::open(file, table_format(content_extension(path)), header);
  for (const auto& [place, row] : sheet.rows) {
    std::vector<std::string> cells{fmt::format("s{}w{}", place.first, place.second), row.context, row.token, row.tag};
    cells.insert(cells.end(), row.more.begin(), row.more.end());
    cells.push_back(std::exchange(tagset, ""));
    writer->write(cells);
  }
  writer->finish();
  file.commit();
}

bool is_sheet(const std::filesystem::path& path, const std::string& encoding) {
  if (content_extension(path) == "xlsx") return true;
  if (path == "-" || std::filesystem::is_directory(path)) return false;
  const std::string text = read_text(path, encoding);
  constexpr std::size_t kMostTitleRows = 49;
  std::string_view rest = text;
  for (std::size_t row = 0; row <= kMostTitleRows; ++row) {
    const std::string line = fold_case(take_until(rest, '\n'));
    const auto has = [&](std::string_view name) { return line.find(name) != std::string::npos; };
    // Further down, a tagged sentence is likelier to hold these words than a header is.
    if (has("place") && has("context") && has(row == 0 ? "tag" : "tagset")) return true;
  }
  return false;
}

Sheet read_sheet(const std::filesystem::path& path, const std::string& encoding, const std::set<std::string>& more_tags,
                 const std::string& worksheet) {
  const Table table =
      read_table(path, {.encoding = encoding, .text_column = "context", .label_column = "tag", .sheet = worksheet});
  const std::size_t place = column_of(table, "place");
  const std::size_t context = column_of(table, "context");
  const std::size_t tag = column_of(table, "tag");
  const std::size_t tagset = column_of(table, "tagset");
  Sheet sheet{.source = table.name, .tagset = more_tags};
  for (const Row& row : table.rows) {
    std::string_view list = trim(row.cell(tagset));
    if (list.find(kAllowed) == std::string_view::npos) continue;
    sheet.written_rows = parse_count(take_until(list, ' ')).value_or(0);
    take_until(list, ' ');
    sheet.column = take_until(list, ' ') == "upos" ? "upos" : "xpos";
    for (take_until(list, ' '); !list.empty();) sheet.tagset.emplace(take_until(list, ' '));
  }
  if (sheet.written_rows == 0) {
    throw InputError(table.name, 0,
                     "the list of tags, which stood in the first row under tagset, is missing; restore it");
  }
  std::vector<std::string> faults;
  for (const Row& row : table.rows) {
    // A spreadsheet may have turned the token's own cell into a date or a number, but not its context.
    const std::string_view around = row.cell(context);
    const std::size_t open = around.find(kOpen);
    const std::size_t close = around.rfind(kClose);
    if (open == around.npos || close == around.npos || close <= open + kOpen.size()) {
      throw InputError(table.name, row.line, "the context has no token in [[ ]]; restore it");
    }
    const std::string typed(trim(row.cell(tag)));
    Sheet::Row own{std::string(around.substr(open + kOpen.size(), close - open - kOpen.size())),
                   std::string(around),
                   known_tag(sheet.tagset, typed),
                   {},
                   row.line};
    if (own.tag.empty())
      faults.push_back(fmt::format("row {} ({}) has {}", row.line, own.token,
                                   typed.empty() ? "no tag" : "the unknown tag " + in_quotes(typed)));
    const auto [entry, is_new] = sheet.rows.emplace(parse_place(table, row, row.cell(place)), std::move(own));
    if (!is_new)
      throw InputError(table.name, row.line,
                       fmt::format("row {} has the same place; remove one of them", entry->second.line));
  }
  if (!faults.empty())
    throw InputError(table.name, 0, listed(faults) + "; fill in or mend these, or allow more tags with --tags");
  return sheet;
}

std::set<std::string> read_hard_tags(const std::filesystem::path& path, const std::string& encoding) {
  const Table table = read_table(path, {.encoding = encoding, .text_column = "right", .label_column = "given"});
  std::set<std::string> hard;
  for (const Row& row : table.rows) {
    std::string share(trim(row.cell(column_of(table, "share"))));
    std::ranges::replace(share, ',', '.');
    // Taggers agree on the wrong tag too, so it is hard as well; but a rare slip does not make it so.
    if (parse_number(share).value_or(0) < 0.1) continue;
    hard.emplace(row.cell(column_of(table, "right")));
    if (parse_count(trim(row.cell(column_of(table, "count")))).value_or(0) >= 10)
      hard.emplace(row.cell(column_of(table, "given")));
  }
  return hard;
}

}  // namespace wortkern
