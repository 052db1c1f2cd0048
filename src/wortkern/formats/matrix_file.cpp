#include "wortkern/formats/matrix_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/threads.hpp"

namespace wortkern {
namespace {

/// Version 1.0 of NumPy's format: the data starts at a multiple of 64 bytes.
std::string npy_header(std::size_t rows, std::size_t columns) {
  using namespace std::string_literals;
  constexpr char kDictionaryBytes = 128 - 10;
  const std::string dictionary = fmt::format("{{'descr': '{}f8', 'fortran_order': False, 'shape': ({}, {}), }}",
                                             std::endian::native == std::endian::little ? '<' : '>', rows, columns);
  return "\x93NUMPY\x01\x00"s + kDictionaryBytes + '\0' + fmt::format("{:{}}\n", dictionary, kDictionaryBytes - 1);
}

template <class Number>
void append_number(std::string& text, Number number) {
  std::array<char, 32> digits{};
  text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

}  // namespace

const std::vector<std::string>& matrix_format_names() {
  static const std::vector<std::string> names{"tsv", "csv", "npy", "libsvm", "json"};
  return names;
}

MatrixFormat matrix_format(std::string_view name) {
  const std::vector<std::string>& names = matrix_format_names();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw UsageError(fmt::format("a matrix cannot be written as '{}'", name));
  return static_cast<MatrixFormat>(found - names.begin());
}

MatrixWriter::MatrixWriter(const std::filesystem::path& path, MatrixFormat format, std::vector<std::string> row_labels,
                           std::size_t columns)
    : file_(path), format_(format), row_labels_(std::move(row_labels)), columns_(columns) {
  if (format == MatrixFormat::kNpy) file_.write(npy_header(row_labels_.size(), columns));
  if (format == MatrixFormat::kJson) file_.write("[\n");
}

void MatrixWriter::append_line(std::size_t row, const double* values, std::string& text) const {
  if (format_ == MatrixFormat::kLibsvm) text += fmt::format("{} 0:{}", row_labels_[row], row + 1);
  if (format_ == MatrixFormat::kJson) text += '[';
  for (std::size_t column = 0; column < columns_; ++column) {
    if (format_ == MatrixFormat::kLibsvm) {
      text += ' ';
      append_number(text, column + 1);
      text += ':';
    } else if (column > 0) {
      text += format_ == MatrixFormat::kTsv ? '\t' : ',';
    }
    append_number(text, values[column]);
  }
  if (format_ == MatrixFormat::kJson) text += row + 1 < row_labels_.size() ? "]," : "]";
  text += '\n';
}

void MatrixWriter::append(const Matrix<double>& values, Range rows) {
  if (format_ == MatrixFormat::kNpy) {
    append_bytes(values, rows);
  } else {
    append_lines(values, rows);
  }
  rows_written_ += rows.size();
}

void MatrixWriter::append_bytes(const Matrix<double>& values, Range rows) {
  const std::size_t at_once = values.stride() == columns_ ? rows.size() : 1;
  for (std::size_t row = rows.begin; row < rows.end; row += at_once)
    file_.write({reinterpret_cast<const char*>(values[row]), at_once * columns_ * sizeof(double)});
}

void MatrixWriter::append_lines(const Matrix<double>& values, Range rows) {
  const std::size_t rows_per_piece = 1 + 32'000 / std::max<std::size_t>(columns_, 1);
  std::vector<std::string> pieces(4 * thread_count());
  for (std::size_t first = rows.begin; first < rows.end; first += rows_per_piece * pieces.size()) {
    parallel_for(pieces.size(), [&](std::size_t piece) {
      const std::size_t begin = first + piece * rows_per_piece;
      std::string text = std::move(pieces[piece]);  // neighbouring strings would share a cache line
      text.clear();
      for (std::size_t row = begin; row < std::min(rows.end, begin + rows_per_piece); ++row) {
        append_line(rows_written_ + row - rows.begin, values[row], text);
      }
      pieces[piece] = std::move(text);
    });
    for (const std::string& piece : pieces) file_.write(piece);
  }
}

void MatrixWriter::commit() {
  if (format_ == MatrixFormat::kJson) file_.write("]\n");
  file_.commit();
}

}  // namespace wortkern
