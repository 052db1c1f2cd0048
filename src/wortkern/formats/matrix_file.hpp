#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/base/matrix.hpp"
#include "wortkern/base/output_file.hpp"

namespace wortkern {

enum class MatrixFormat { kTsv, kCsv, kNpy, kLibsvm, kJson };

/// The extensions, in the order of the formats.
const std::vector<std::string>& matrix_format_names();
/// Throws UsageError.
MatrixFormat matrix_format(std::string_view name);

/// Writes a matrix a few rows at a time, so that it need not fit in memory.
class MatrixWriter {
 public:
  /// `row_labels` are numbers, one for each row; only LIBSVM's format holds them.
  MatrixWriter(const std::filesystem::path& path, MatrixFormat format, std::vector<std::string> row_labels,
               std::size_t columns);

  void append(const Matrix<double>& values, Range rows);
  void commit();

 private:
  void append_bytes(const Matrix<double>& values, Range rows);
  void append_lines(const Matrix<double>& values, Range rows);
  void append_line(std::size_t row, const double* values, std::string& text) const;

  OutputFile file_;
  MatrixFormat format_;
  std::vector<std::string> row_labels_;
  std::size_t columns_;
  std::size_t rows_written_ = 0;
};

}  // namespace wortkern
