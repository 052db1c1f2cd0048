#include "wortkern/words/word_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/columns.hpp"
#include "wortkern/formats/file_names.hpp"
#include "wortkern/formats/json_lines.hpp"
#include "wortkern/formats/records.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/formats/xlsx.hpp"

namespace wortkern {
namespace {

constexpr std::array kWordNames{"word", "wort", "form", "wortform", "token", "name", "vorname"};
constexpr std::array kAnswerNames{"class", "label", "lemma"};

/// Not as a decimal comma.
bool separates(std::string_view line, char separator) {
  const auto is_digit = [&](std::size_t i) { return i < line.size() && line[i] >= '0' && line[i] <= '9'; };
  const std::size_t at = line.find(separator);
  return at != line.npos && !(separator == ',' && is_digit(at - 1) && is_digit(at + 1) && line.find(' ') < at);
}

/// The first one that most of the top lines have.
char find_separator(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty() && lines.size() < 100) {
    if (const std::string_view line = trim(take_until(text, '\n')); !line.empty()) lines.push_back(line);
  }
  for (const char separator : {'\t', ';', ',', ' '}) {
    const auto count = std::ranges::count_if(lines, [&](std::string_view line) {
      return separates(line, separator) && (separator != ' ' || line.find(" + ") == line.npos);
    });
    if (2 * count > std::ssize(lines) || (separator == '\t' && count > 0)) return separator;
  }
  return kNoSeparator;
}

Table split_text(const std::filesystem::path& path, const std::string& format, const std::string& encoding,
                 bool& is_split_at_spaces) {
  const std::string text = read_text(path, encoding);
  Table table{.name = path.string(), .header = {0, {"", ""}}};
  const Dialect dialect{.separator = find_separator(text), .padded = true};
  is_split_at_spaces = dialect.separator == ' ';
  const bool is_quoted = text.starts_with('"') && std::ranges::count(text, '"') >= std::ranges::count(text, '\n');
  if ((is_quoted && !is_split_at_spaces) || dialect.separator == ';' || dialect.separator == ',' || format == "csv") {
    split_quoted(text, dialect, table, false);
  } else {
    split_plain(text, dialect, table);
  }
  for (Row& row : table.rows) {
    if (dialect.separator == ' ') std::erase(row.cells, "");
  }
  table.header = {};
  return table;
}

/// All rows are still in `rows`, the header too.
Table read_rows(const std::filesystem::path& path, const WordColumns& columns, bool& is_split_at_spaces) {
  const std::string format = columns.format.empty() ? content_extension(path) : fold_case(columns.format);
  const auto is = [&](std::initializer_list<std::string_view> names) { return std::ranges::count(names, format) > 0; };
  const ReadOptions options{.text_column = columns.word.empty() ? "word" : columns.word,
                            .label_column = columns.answer,
                            .sheet = columns.sheet};
  Table table{.name = path.string()};
  if (is({"xlsx", "xlsm"})) {
    table = read_xlsx(ByteSource::open(path), options);
  } else if (is({"jsonl", "ndjson"})) {
    TextParts text(ByteSource::open(path), columns.encoding, true);
    const ReadOptions any_columns{.needs_texts = false};
    json_rows(text, any_columns, table)();
  } else if (columns.format.empty() || is({"csv", "tsv", "txt"})) {
    return split_text(path, format, columns.encoding, is_split_at_spaces);
  } else {
    throw UsageError(fmt::format("for a list of words, --from takes csv, tsv, txt, xlsx or jsonl, not '{}'", format));
  }
  table.rows.insert(table.rows.begin(), std::exchange(table.header, {}));
  return table;
}

/// The cell of a row that names the column of words, if any does.
std::size_t word_column(const Row& row, const WordColumns& columns) {
  for (const std::string& name : columns.word.empty() ? std::vector<std::string>(kWordNames.begin(), kWordNames.end())
                                                      : std::vector{columns.word}) {
    const auto cell = std::ranges::find(row.cells, loose_key(name), loose_key);
    if (cell != row.cells.end()) return cell - row.cells.begin();
  }
  return kNoColumn;
}

void take_header(Table& table, const WordColumns& columns) {
  constexpr std::ptrdiff_t kMostTitleRows = 3;
  const auto is_header = [&](const Row& row) {
    const auto has = [&](const std::string& name) {
      return !name.empty() && std::ranges::count(row.cells, loose_key(name), loose_key) > 0;
    };
    const std::size_t word = word_column(row, columns);
    if (word == kNoColumn) return false;
    if (has(columns.answer) || std::ranges::any_of(kAnswerNames, has)) return true;
    // "word" may be just a word of the list, with a class that others have too.
    const auto shares_class = [&](const Row& other) {
      return !row.cell(word + 1).empty() && other.cell(word + 1) == row.cell(word + 1);
    };
    return &row == table.rows.data() && std::ranges::count_if(table.rows, shares_class) <= 1;
  };
  const auto end = table.rows.begin() + std::min(std::ssize(table.rows), kMostTitleRows + 1);
  auto header = std::find_if(table.rows.begin(), end, is_header);
  if (header == end && columns.must_exist && !(columns.word + columns.answer).empty()) header = table.rows.begin();
  if (header == end) return;
  note_title(table, {table.rows.begin(), header});
  table.header = std::move(*header);
  table.rows.erase(table.rows.begin(), header + 1);
}

std::size_t answer_column(const Table& table, const WordColumns& columns, std::size_t word) {
  if (table.header.cells.empty()) return 1;
  if (!columns.answer.empty())
    return columns.must_exist ? require_column(table, columns.answer, "--class") : find_column(table, columns.answer);
  for (const char* name : kAnswerNames) {
    if (const std::size_t column = find_column(table, name); column != kNoColumn) return column;
  }
  return word + 1 == find_column(table, "pos") && !columns.must_exist ? kNoColumn : word + 1;
}

void check_width(const Table& table, const Row& row) {
  const std::size_t width = (table.header.cells.empty() ? table.rows.front() : table.header).cells.size();
  if (row.filled() <= std::max<std::size_t>(width, 1)) return;
  throw InputError(
      table.name, row.line,
      fmt::format("this row has {}, and the first has {}; put a tab between word and class, and none inside them",
                  counted(row.filled(), "cell"), width));
}

}  // namespace

WordList read_word_list(const std::filesystem::path& path, const WordColumns& columns) {
  bool is_split_at_spaces = false;
  Table table = read_rows(path, columns, is_split_at_spaces);
  take_header(table, columns);
  if (table.rows.empty()) throw InputError(table.name, 0, "holds no words");
  WordList list{.source = table.name,
                .has_header = !table.header.cells.empty(),
                .is_split_at_spaces = is_split_at_spaces,
                .notes = table.notes};
  std::size_t word = list.has_header ? word_column(table.header, columns) : 0;
  if (word == kNoColumn) word = columns.word.empty() ? 0 : require_column(table, columns.word, "--word");
  const std::size_t answer = answer_column(table, columns, word);
  const std::size_t pos = list.has_header ? std::min(find_column(table, "pos"), find_column(table, "wortart")) : 2;
  std::vector<std::size_t> wordless;
  for (const Row& row : table.rows) {
    check_width(table, row);
    const auto cell = [&](std::size_t column) { return to_nfc(trim(row.cell(column))); };
    WordEntry entry{cell(word), cell(answer), pos == answer ? "" : cell(pos), row.line};
    if (to_code_points(entry.word).size() > kLongestWord) {
      throw InputError(table.name, row.line,
                       fmt::format("this word has over {} letters; for texts, use wortkern train", kLongestWord));
    }
    if (entry.word.empty()) {
      wordless.push_back(row.line);
    } else {
      list.entries.push_back(std::move(entry));
    }
  }
  if (!wordless.empty()) list.notes.push_back(fmt::format("Left out rows without a word: {}.", name_lines(wordless)));
  return list;
}

}  // namespace wortkern
