#include "wortkern/formats/records.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <new>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/limits.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

void keep(Row row, Table& table) {
  if (table.header.cells.empty()) {
    table.header = std::move(row);
  } else if (row.filled() > 0) {
    table.add(std::move(row));
  }
}

/// Feeds libcsv a line at a time, which is how rows learn their line.
class QuotedSplitter {
 public:
  QuotedSplitter(const Dialect& dialect, Table& table) : dialect_(dialect), table_(table) {
    csv_init(&parser_, kStrict);
    csv_set_delim(&parser_, static_cast<unsigned char>(dialect.separator));
    csv_set_blk_size(&parser_, std::size_t{1} << 20U);
    csv_set_term_func(&parser_, [](unsigned char byte) -> int { return byte == '\n'; });
    if (dialect.padded) {
      csv_set_space_func(&parser_, [](unsigned char byte) -> int { return byte == ' '; });
    } else {
      csv_set_space_func(&parser_, [](unsigned char) { return 0; });
    }
  }
  ~QuotedSplitter() { csv_free(&parser_); }
  QuotedSplitter(const QuotedSplitter&) = delete;
  QuotedSplitter& operator=(const QuotedSplitter&) = delete;

  std::string_view split(std::string_view text, bool goes_on) {
    std::string_view unfinished = text;
    row_.line = dialect_.first_line;
    for (std::size_t number = dialect_.first_line; !text.empty(); ++number) {
      feed_line(take_until(text, '\n'), number);
      parse("\n");
      if (!std::exchange(row_ended_, false)) continue;
      unfinished = text;
      Row row = std::exchange(row_, Row{number + 1});
      // In a table of one column, "" is the only way to write an empty text.
      if (table_.header.cells.size() == 1 && row.cells.size() == 1 && row.cells[0].empty()) {
        table_.add(std::move(row));
      } else {
        keep(std::move(row), table_);
      }
      row_.cells.reserve(table_.header.cells.size());
    }
    if (!goes_on && csv_fini(&parser_, nullptr, nullptr, nullptr) != 0)
      fail("a quote opens in this row and is never closed");
    return unfinished;
  }

 private:
  static constexpr unsigned char kStrict = CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL;

  std::size_t parse(std::string_view bytes) {
    const auto on_cell = [](void* data, std::size_t size, void* self) {
      auto& cells = static_cast<QuotedSplitter*>(self)->row_.cells;
      if (cells.size() <= kMaxColumns) cells.emplace_back(std::string_view(static_cast<const char*>(data), size));
    };
    const auto on_row = [](int, void* self) { static_cast<QuotedSplitter*>(self)->row_ended_ = true; };
    return csv_parse(&parser_, bytes.data(), bytes.size(), on_cell, on_row, this);
  }

  // libcsv's lenient mode would let a misplaced quote swallow rows. So stay strict, and step over the harmless faults.
  void feed_line(std::string_view line, std::size_t number) {
    for (line.remove_prefix(parse(line)); !line.empty(); line.remove_prefix(parse(line))) {
      if (csv_error(&parser_) != CSV_EPARSE) throw std::bad_alloc();
      const std::size_t spaces = std::min(line.size(), line.find_first_not_of(' '));
      if (parser_.quoted == 0 && dialect_.stray_quotes) {
        csv_set_opts(&parser_, CSV_REPALL_NL);
        line.remove_prefix(parse(line.substr(0, 1)));
        csv_set_opts(&parser_, kStrict);
      } else if (spaces > 0 && (spaces == line.size() || line[spaces] == dialect_.separator)) {
        line.remove_prefix(spaces);
      } else if (number == row_.line) {
        fail("a quoted cell goes on after its closing quote");
      } else {
        fail(fmt::format("a quote opens in this row and runs into another quote in line {}", number));
      }
    }
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(
        table_.name, row_.line,
        fmt::format("{}; put the whole cell in quotes and write each quote inside it twice (\"\")", cause));
  }

  const Dialect& dialect_;
  Table& table_;
  csv_parser parser_{};
  Row row_;
  bool row_ended_ = false;
};

}  // namespace

std::string_view split_quoted(std::string_view text, const Dialect& dialect, Table& table, bool goes_on) {
  return QuotedSplitter(dialect, table).split(text, goes_on);
}

Row split_line(std::string_view line, std::size_t number, char separator) {
  Row row{number};
  const bool ends_with_empty_cell = line.ends_with(separator);
  while (!line.empty() && row.cells.size() <= kMaxColumns) row.cells.emplace_back(take_until(line, separator));
  if (ends_with_empty_cell) row.cells.emplace_back();
  return row;
}

void split_plain(std::string_view text, const Dialect& dialect, Table& table) {
  for (std::size_t number = dialect.first_line; !text.empty(); ++number) {
    Row row = split_line(take_until(text, '\n'), number, dialect.separator);
    if (dialect.padded) {
      for (std::string& cell : row.cells) cell = std::string(trim(cell));
    }
    keep(std::move(row), table);
  }
}

}  // namespace wortkern
