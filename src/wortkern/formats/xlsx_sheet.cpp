#include "wortkern/formats/xlsx_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/byte_source.hpp"
#include "wortkern/formats/limits.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

template <class Number, class... Base>
std::optional<Number> parse(std::string_view text, Base... base) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// Takes an escape such as _x000D_, a UTF-16 code unit, from the front of `text`.
std::optional<char32_t> take_escape(std::string_view& text) {
  if (text.size() < 7 || !text.starts_with("_x") || text[6] != '_') return std::nullopt;
  const auto unit = parse<unsigned>(text.substr(2, 4), 16);
  if (unit) text.remove_prefix(7);
  return unit;
}

std::string unescape(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    if (auto code = take_escape(text)) {
      std::string_view rest = text;
      if (const char32_t low = take_escape(rest).value_or(0); *code >> 10U == 0x36 && low >> 10U == 0x37) {
        code = 0x10000 + ((*code & 0x3FFU) << 10U) + (low & 0x3FFU);
        text = rest;
      }
      append_utf8(plain, *code >= 0xD800 && *code <= 0xDFFF ? 0xFFFD : *code);
    } else {
      const std::string_view piece = text.substr(0, text.find("_x", 1));
      plain += piece;
      text.remove_prefix(piece.size());
    }
  }
  unify_line_ends(plain);
  return plain;
}

/// Joins the runs of an <si> or <is>.
std::string read_string(XmlReader& xml) {
  std::string text;
  for (const int depth = xml.depth(); xml.next_inside(depth);) {
    if (xml.name() == "t") text += xml.text();
    if (xml.name() == "rPh") xml.text();  // a pronunciation hint, not part of the cell
  }
  return unescape(text);
}

bool shows_date(std::string_view format) {
  for (char closer = 0; const char symbol : format) {
    if (closer != 0) {
      if (symbol == closer || closer == '\\') closer = 0;
    } else if (symbol == '"' || symbol == '[' || symbol == '\\') {
      closer = symbol == '[' ? ']' : symbol;
    } else if (symbol == 'd' || symbol == 'y' || symbol == 'D' || symbol == 'Y') {
      return true;
    }
  }
  return false;
}

std::string iso_date(double serial, bool from_1904) {
  using namespace std::chrono;
  // Excel counts a 29 February 1900, so its days before March of that year are off by one.
  const sys_days epoch = from_1904 ? 1904y / 1 / 1 : 1899y / 12 / (serial < 61 ? 31 : 30);
  const auto time = epoch + seconds(std::llround(serial * 86'400));
  const year_month_day date(floor<days>(time));
  const auto clock = (time - floor<days>(time)).count();
  std::string text = fmt::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
  if (clock != 0) text += fmt::format(" {:02}:{:02}:{:02}", clock / 3600, clock / 60 % 60, clock % 60);
  return text;
}

std::string read_cell(XmlReader& xml, const SheetContext& context) {
  const std::string type = xml.attribute("t");
  const std::size_t style = parse<std::size_t>(xml.attribute("s")).value_or(0);
  std::string value;
  for (const int depth = xml.depth(); xml.next_inside(depth);) {
    if (xml.name() == "is") return read_string(xml);
    if (xml.name() == "v") value = xml.text();
  }
  if (value.empty() || type == "e") return "";  // an error such as #N/A is no value
  if (type == "b") return value == "0" || value == "false" ? "FALSE" : "TRUE";
  if (type == "s") {
    const auto index = parse<std::size_t>(trim(value));
    if (!index || *index >= context.strings.size()) xml.fail("a cell's text is missing; save the workbook again");
    return context.strings[*index];
  }
  const auto number = type.empty() || type == "n" ? parse<double>(value) : std::nullopt;
  if (!number) return unescape(value);
  constexpr double kYear10000 = 2'958'466;
  if (style < context.date_styles.size() && context.date_styles[style] && *number >= 0 && *number < kYear10000) {
    return iso_date(*number, context.from_1904);
  }
  // Spreadsheets show 15 digits, but store 0.1 as 0.10000000000000001.
  return value.find_first_of(".eE") == std::string::npos ? value : fmt::format("{:.15g}", *number);
}

struct Address {
  std::size_t column = 0;  ///< from 0
  std::size_t row = 0;     ///< from 1
};

Address parse_address(std::string_view text, const XmlReader& xml) {
  const std::size_t letters = std::min(text.size(), text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"));
  std::size_t column = 0;
  for (const char letter : text.substr(0, letters)) column = 26 * column + static_cast<std::size_t>(letter - 'A' + 1);
  const auto row = parse<std::size_t>(text.substr(letters));
  if (letters == 0 || letters > 3 || column > kMaxColumns || !row) {
    xml.fail(in_quotes(text) + " is no cell address; save the workbook again");
  }
  return {column - 1, *row};
}

class SheetReader {
 public:
  SheetReader(XmlReader& xml, const SheetContext& context, Table& table)
      : xml_(xml), context_(context), table_(table) {}

  void read_row() {
    line_ = parse<std::size_t>(xml_.attribute("r")).value_or(line_ + 1);
    Row row{line_};
    std::size_t column = 0;
    for (const int depth = xml_.depth(); xml_.next_inside(depth);) {
      if (xml_.name() != "c") continue;
      if (const std::string address = xml_.attribute("r"); !address.empty())
        column = parse_address(address, xml_).column;
      if (std::string value = read_cell(xml_, context_); !value.empty()) set(row, column, std::move(value));
      ++column;
    }
    if (row.filled() > 0) table_.add(std::move(row));
  }

  /// A cell merged downwards, such as a label beside its texts, holds for each of its rows.
  void read_merge() {
    const std::string range = xml_.attribute("ref");
    std::string_view rest = range;
    const Address first = parse_address(take_until(rest, ':'), xml_);
    const std::size_t last_row = rest.empty() ? first.row : parse_address(rest, xml_).row;
    const auto top = std::ranges::lower_bound(table_.rows, first.row, {}, &Row::line);
    if (top == table_.rows.end() || top->line != first.row) return;
    for (auto row = top + 1; row != table_.rows.end() && row->line <= last_row; ++row) {
      set(*row, first.column, std::string(top->cell(first.column)));
    }
  }

 private:
  void set(Row& row, std::size_t column, std::string value) {
    // Shared strings and merges let a small file stand for a huge table.
    check_input_size(table_.name, bytes_ += value.size() + 1);
    table_.check_size(column + 1, row.line);
    if (row.cells.size() <= column) row.cells.resize(column + 1);
    row.cells[column] = std::move(value);
  }

  XmlReader& xml_;
  const SheetContext& context_;
  Table& table_;
  std::size_t line_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

std::vector<std::string> read_shared_strings(XmlReader&& xml) {
  std::vector<std::string> strings;
  while (xml.next()) {
    if (xml.name() == "si") strings.push_back(read_string(xml));
    if (strings.size() > kMaxCells) xml.fail("holds more cells than the limit; split the workbook");
  }
  return strings;
}

std::vector<bool> read_date_styles(XmlReader&& xml) {
  std::map<std::string, bool> formats{{"14", true}, {"15", true}, {"16", true}, {"17", true}, {"22", true}};
  std::vector<bool> styles;
  while (xml.next()) {
    if (xml.name() == "numFmt") formats[xml.attribute("numFmtId")] = shows_date(xml.attribute("formatCode"));
    if (xml.name() != "cellXfs") continue;
    for (const int depth = xml.depth(); xml.next_inside(depth);) {
      if (xml.name() == "xf") styles.push_back(formats[xml.attribute("numFmtId")]);
    }
  }
  return styles;
}

void read_sheet(XmlReader&& xml, const SheetContext& context, Table& table) {
  SheetReader reader(xml, context, table);
  while (xml.next()) {
    if (xml.name() == "row") reader.read_row();
    if (xml.name() == "mergeCell") reader.read_merge();
  }
}

}  // namespace wortkern
