#include "wortkern/formats/matrix_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <vector>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/file_names.hpp"
#include "wortkern/formats/npy_reader.hpp"
#include "wortkern/formats/table.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

using Cells = std::vector<std::string_view>;

struct Line {
  std::size_t number;
  std::string_view text;
};

/// A separator inside quotes belongs to a name. Runs of spaces count as one.
Cells split_cells(std::string_view line, char separator) {
  Cells cells;
  while (!line.empty()) {
    const std::size_t quoted = line.starts_with('"') ? line.find('"', 1) : 0;
    const std::size_t end = std::min(line.find(separator, quoted), line.size());
    if (end > 0 || separator != ' ') cells.push_back(trim(line.substr(0, end)));
    line.remove_prefix(std::min(end + 1, line.size()));
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::string_view unquoted(std::string_view cell) {
  return cell.size() >= 2 && cell.front() == '"' && cell.back() == '"' ? cell.substr(1, cell.size() - 2) : cell;
}

std::optional<double> cell_value(std::string_view cell) {
  const auto value = parse_number(cell);
  return value ? value : parse_number_with_comma(unquoted(cell));
}

bool is_name(std::string_view cell) {
  return !cell.empty() && !cell_value(cell) && cell != "NA" && fold_case(cell) != "nan";
}

bool is_whole(std::string_view cell) { return parse_count(unquoted(cell)).has_value(); }

/// A comma may be a decimal one, so it counts only where nothing else sets numbers apart.
char find_separator(std::string_view line) {
  if (line.starts_with('"')) line.remove_prefix(std::min(line.find('"', 1), line.size()));
  for (const char separator : {'\t', ';'}) {
    if (line.find(separator) != std::string_view::npos) return separator;
  }
  const Cells spaced = split_cells(line, ' ');
  const bool has_spaces = spaced.size() > 1 && cell_value(spaced.back()) && !spaced[spaced.size() - 2].ends_with(',');
  return has_spaces || line.find(',') == std::string_view::npos ? ' ' : ',';
}

/// R and pandas write names above the values. Where these are numbers, the shape or their order gives them away.
bool is_header(const Cells& first, const Cells& last, std::size_t lines) {
  if (first.size() + 1 == last.size() || is_name(first.back()) || (is_name(first.front()) && !is_name(last.front())))
    return true;
  const auto names = std::span(first).subspan(unquoted(first.front()).empty() ? 1 : 0);
  if (!std::ranges::all_of(names, is_whole)) return false;
  std::size_t next = 0;
  const bool counts = std::ranges::all_of(names, [&](std::string_view cell) { return parse_count(cell) == next++; });
  return names.size() < first.size() || (counts && names.size() > 2) ||
         (lines == names.size() + 1 && !std::ranges::all_of(last, is_whole));
}

Matrix<float> parse_lines(const std::string& name, std::span<const Line> lines, bool is_libsvm,
                          std::vector<std::string>& row_names) {
  const char separator = find_separator(lines.back().text);
  const Cells first = split_cells(lines.front().text, separator);
  const Cells last = split_cells(lines.back().text, separator);
  if (first.empty() || last.empty()) throw InputError(name, 0, "holds no numbers");
  const bool has_header = !is_libsvm && lines.size() > 1 && is_header(first, last, lines.size());
  if (has_header) lines = lines.subspan(1);
  const Cells model = split_cells(lines.front().text, separator);
  if (model.empty()) throw InputError(name, lines.front().number, "this row holds no numbers");
  const bool has_corner = unquoted(first.front()).empty() || (is_name(first.front()) && !is_name(first.back())) ||
                          (model.size() == lines.size() + 1 && is_whole(model.front()) && is_whole(last.front()));
  const bool has_names = (has_header && (has_corner || first.size() < model.size())) ||
                         (model.size() > 1 && is_name(model.front()) && is_name(last.front()));
  const std::size_t skipped = std::min<std::size_t>(is_libsvm ? 2 : (has_names ? 1 : 0), model.size());
  row_names.resize(has_names ? lines.size() : 0);
  require_room_for_matrix(name, lines.size(), model.size());
  // Short lines under a long first one must not cost a whole matrix.
  const auto check_length = [&](const Line& line, std::size_t cells) {
    if (cells == model.size()) return;
    throw InputError(name, line.number,
                     fmt::format("this row has {}, but the first has {}; a matrix needs a value in every place",
                                 counted(cells, "cell"), model.size()));
  };
  for (const Line& line : lines) {
    if (line.text.size() < model.size()) check_length(line, split_cells(line.text, separator).size());
  }
  Matrix<float> matrix(lines.size(), model.size() - skipped);
  parallel_ranges(lines.size(), 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) {
      const Cells cells = split_cells(lines[row].text, separator);
      check_length(lines[row], cells.size());
      if (has_names) row_names[row] = unquoted(cells.front());
      for (std::size_t column = 0; column < matrix.columns(); ++column) {
        const std::string_view cell = cells[column + skipped];
        const auto value = cell_value(is_libsvm ? cell.substr(cell.find(':') + 1) : cell);
        if (!value && row == 0 && column == 0 && has_header && is_name(cell)) {
          throw InputError(name, lines[row].number,
                           fmt::format("{} is no number; a matrix has at most one row of names above it, and no title",
                                       in_quotes(cell)));
        }
        if (!value) {
          throw InputError(name, lines[row].number,
                           fmt::format("{} in column {} is no finite number; mend it, or leave that text out",
                                       in_quotes(cell), column + 1));
        }
        matrix[row][column] = static_cast<float>(*value);
      }
    }
  });
  return matrix;
}

Matrix<float> read_text_matrix(const std::filesystem::path& path, const std::string& encoding,
                               std::vector<std::string>& row_names) {
  std::string text = read_text(path, encoding);
  if (trim(text).starts_with('[')) {  // JSON becomes a row a line
    std::erase_if(text, [](char c) { return c == '[' || c == '\n' || c == ' ' || c == '\t'; });
    for (std::size_t i = text.find(']'); i != std::string::npos; i = text.find(']', i)) {
      text[i] = '\n';
      if (text[i + 1] == ',') text[i + 1] = '\n';
    }
  }
  std::vector<Line> lines;
  std::string_view rest = text;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = take_until(rest, '\n');
    if (line.find_first_not_of(" \t,;") == std::string::npos || line.starts_with('#') || line.starts_with("sep="))
      continue;
    lines.push_back({number, line});
  }
  return lines.empty() ? Matrix<float>()
                       : parse_lines(path.string(), lines, content_extension(path) == "libsvm", row_names);
}

}  // namespace

void require_room_for_matrix(const std::string& name, std::size_t rows, std::size_t columns) {
  const std::size_t bytes = sizeof(float) * rows * Matrix<float>::padded(columns);
  if (bytes <= memory_limit() / 4 * 3) return;
  throw InputError(name, 0,
                   fmt::format("a matrix of {} by {} takes {}, which is more than fits in memory; use fewer texts",
                               with_commas(rows), with_commas(columns), bytes_text(bytes)));
}

void require_finite(const std::string& name, const Matrix<float>& matrix) {
  const auto is_bad = [](float value) { return !(std::abs(value) <= 1e30F); };
  std::vector<std::size_t> bad(matrix.rows());
  parallel_ranges(matrix.rows(), 128, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) {
      unsigned count = 0;
      for (std::size_t column = 0; column < matrix.columns(); ++column) count += is_bad(matrix[row][column]) ? 1 : 0;
      bad[row] = count;
    }
  });
  for (std::size_t row = 0; row < bad.size(); ++row) {
    if (bad[row] == 0) continue;
    const std::size_t column = std::find_if(matrix[row], matrix[row] + matrix.columns(), is_bad) - matrix[row];
    throw InputError(
        name, 0,
        fmt::format("the value in row {}, column {} is not finite, or beyond 1e30; mend it, or normalize the matrix",
                    row + 1, column + 1));
  }
}

Matrix<float> read_matrix(const std::filesystem::path& path, const std::string& encoding,
                          std::vector<std::string>& row_names) {
  Matrix<float> matrix =
      content_extension(path) == "npy" ? read_npy(path) : read_text_matrix(path, encoding, row_names);
  if (matrix.rows() == 0 || matrix.columns() == 0) throw InputError(path.string(), 0, "holds no numbers");
  require_finite(path.string(), matrix);
  return matrix;
}

}  // namespace wortkern
