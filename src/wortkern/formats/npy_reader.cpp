#include "wortkern/formats/npy_reader.hpp"

#include <fmt/core.h>
#include <re2/re2.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <memory>

#include "wortkern/base/error.hpp"
#include "wortkern/base/file_error.hpp"
#include "wortkern/formats/matrix_reader.hpp"

namespace wortkern {
namespace {

struct Layout {
  std::string type;
  bool by_column = false;
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t start = 0;  ///< of the data, in bytes
};

Layout read_layout(const std::string& name, std::FILE* file) {
  std::string head(std::size_t{1} << 16U, '\0');
  head.resize(std::fread(head.data(), 1, head.size(), file));
  if (head.size() < 12 || !head.starts_with("\x93NUMPY"))
    throw InputError(name, 0, "this is no NumPy file; save the matrix with numpy.save");
  const std::size_t length_bytes = head[6] == 1 ? 2 : 4;
  std::uint32_t length = 0;
  std::memcpy(&length, &head[8], length_bytes);
  const std::string fields = head.substr(8 + length_bytes, length);
  Layout layout{.by_column = RE2::PartialMatch(fields, R"('fortran_order':\s*True)"),
                .start = 8 + length_bytes + length};
  if (!RE2::PartialMatch(fields, R"('shape':\s*\((\d{1,9}),\s*(\d{1,9}),?\s*\))", &layout.rows, &layout.columns))
    throw InputError(name, 0, "this array is no matrix; it must have two dimensions");
  if (!RE2::PartialMatch(fields, R"('descr':\s*'<([fi][48])')", &layout.type))
    throw InputError(name, 0, "its values are not of the type float32, float64, int32 or int64; use astype('float64')");
  return layout;
}

template <class Stored>
Matrix<float> read_values(const std::string& name, int file, const Layout& layout) {
  const std::size_t lines = layout.by_column ? layout.columns : layout.rows;
  const std::size_t width = layout.by_column ? layout.rows : layout.columns;
  const std::size_t line_bytes = width * sizeof(Stored);
  const auto cut_short = [&] { return InputError(name, 0, "the file is cut short; save the matrix again"); };
  if (static_cast<std::size_t>(lseek(file, 0, SEEK_END)) < layout.start + lines * line_bytes) throw cut_short();
  require_room_for_matrix(name, layout.rows, layout.columns);
  Matrix<float> matrix(layout.rows, layout.columns);
  parallel_ranges(lines, 128, [&](std::size_t begin, std::size_t end) {
    Buffer<Stored> values(width);
    for (std::size_t line = begin; line < end; ++line) {
      const auto at = static_cast<off_t>(layout.start + line * line_bytes);
      if (pread(file, values.data(), line_bytes, at) != static_cast<ssize_t>(line_bytes)) throw cut_short();
      if (layout.by_column) {
        for (std::size_t i = 0; i < width; ++i) matrix[i][line] = static_cast<float>(values[i]);
      } else {
        std::ranges::transform(values, matrix[line], [](Stored value) { return static_cast<float>(value); });
      }
    }
  });
  return matrix;
}

}  // namespace

Matrix<float> read_npy(const std::filesystem::path& path) {
  const std::string name = path.string();
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(name.c_str(), "rb"), std::fclose);
  if (!file) throw FileError(name, "cannot read");
  const Layout layout = read_layout(name, file.get());
  if (layout.rows == 0 || layout.columns == 0) return {};
  const auto read = layout.type[0] == 'f' ? (layout.type[1] == '8' ? read_values<double> : read_values<float>)
                                          : (layout.type[1] == '8' ? read_values<std::int64_t> : read_values<int>);
  return read(name, fileno(file.get()), layout);
}

}  // namespace wortkern
