#include <fmt/core.h>

#include <cmath>
#include <cstring>
#include <limits>
#include <memory>
#include <unordered_map>

#include "bindings.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/formats/matrix_reader.hpp"
#include "wortkern/formats/read_table.hpp"

namespace wortkern {
namespace {

py::object number_column(const ResultTable& table, std::size_t column) {
  py::array_t<double> numbers(std::ssize(table.rows));
  double* next = numbers.mutable_data();
  bool is_whole = true;
  for (const auto& row : table.rows) {
    *next++ = parse_number(row[column]).value_or(std::numeric_limits<double>::quiet_NaN());
    is_whole = is_whole && parse_count(row[column]);
  }
  return is_whole ? numbers.attr("astype")("int64") : std::move(numbers);
}

/// Tags and words repeat, so equal cells share one string.
py::list text_column(const ResultTable& table, std::size_t column) {
  py::list texts(table.rows.size());
  std::unordered_map<std::string_view, py::object> known;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    const std::string& cell = table.rows[i][column];
    py::object& text = known[cell];
    if (!text) text = py::reinterpret_steal<py::object>(PyUnicode_DecodeUTF8(cell.data(), std::ssize(cell), "replace"));
    texts[i] = text;
  }
  return texts;
}

}  // namespace

std::vector<std::string> to_strings(const py::list& values, const std::string& column, const py::object& row_names) {
  std::vector<std::string> strings;
  strings.reserve(values.size());
  for (const py::handle value : values) {
    const bool is_string = py::isinstance<py::str>(value);
    // Unlike PyUnicode_AsUTF8, this leaves no second copy in the user's string.
    const auto bytes = py::reinterpret_steal<py::object>(is_string ? PyUnicode_AsUTF8String(value.ptr()) : nullptr);
    if (!bytes) {
      PyErr_Clear();
      const std::string name =
          row_names.is_none() ? "" : py::cast<std::string>(py::repr(row_names[py::int_(strings.size())]));
      const std::string position = std::to_string(strings.size());
      throw InputError(
          fmt::format("row {}{} of '{}' {}; mend it or drop it", position,
                      name.empty() || name == position ? "" : " (index " + name + ")", column,
                      is_string ? "has a lone surrogate, which is no character"
                                : fmt::format("is {:.40}, not a string", py::cast<std::string>(py::repr(value)))));
    }
    strings.emplace_back(PyBytes_AS_STRING(bytes.ptr()), PyBytes_GET_SIZE(bytes.ptr()));
  }
  return strings;
}

std::function<Corpus(const ReadOptions&)> corpus_reader(const std::string& name, const py::handle& source) {
  if (py::isinstance<Corpus>(source))
    return
        [corpus = source.cast<const Corpus*>()](const ReadOptions& options) { return reread_corpus(*corpus, options); };
  const auto [columns, row_names] = source.cast<std::pair<py::dict, py::object>>();
  const auto table = std::make_shared<Table>(Table{.name = name});
  for (const auto& [key, values] : columns) {
    std::vector<std::string> cells =
        to_strings(values.cast<py::list>(), table->header.cells.emplace_back(key.cast<std::string>()), row_names);
    table->rows.resize(std::max(table->rows.size(), cells.size()));
    for (std::size_t i = 0; i < cells.size(); ++i) table->rows[i].cells.push_back(std::move(cells[i]));
  }
  return [table](const ReadOptions& options) { return read_table(std::move(*table), options); };
}

Matrix<float> to_matrix(const Array& array, const std::string& name) {
  if (array.ndim() != 2 || array.size() == 0)
    throw InputError(name, 0, "it is no matrix; it must have rows and columns");
  return computed(0, [&, values = array.data(), rows = array.shape(0), columns = array.shape(1)] {
    Matrix<float> matrix(rows, columns);
    parallel_ranges(matrix.rows(), 128, [&](std::size_t begin, std::size_t end) {
      for (std::size_t row = begin; row < end; ++row) std::copy_n(values + row * columns, columns, matrix[row]);
    });
    require_finite(name, matrix);
    return matrix;
  });
}

// The rows close up in place, as scikit-learn would copy an array with gaps.
py::array to_array(Matrix<double> matrix) {
  auto owned = std::make_unique<Matrix<double>>(std::move(matrix));
  const std::size_t rows = owned->rows();
  const std::size_t columns = owned->columns();
  double* values = (*owned)[0];
  for (std::size_t row = 1; row < rows && columns < owned->stride(); ++row)
    std::memmove(values + row * columns, (*owned)[row], columns * sizeof(double));
  const py::capsule owner(owned.get(), [](void* kept) { delete static_cast<Matrix<double>*>(kept); });
  std::ignore = owned.release();
  return py::array_t<double>({rows, columns}, values, owner);
}

py::dict to_columns(const ResultTable& table) {
  py::dict columns;
  for (std::size_t i = 0; i < table.columns.size(); ++i)
    columns[py::str(table.columns[i].name)] =
        table.columns[i].is_number ? number_column(table, i) : text_column(table, i);
  return columns;
}

}  // namespace wortkern
