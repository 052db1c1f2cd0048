#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "wortkern/base/matrix.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/formats/result_table.hpp"

// What the parts of the module share. wortkern/_core.pyi describes the module itself.
namespace wortkern {

namespace py = pybind11;
using Array = py::array_t<double, py::array::c_style | py::array::forcecast>;

/// Runs `work` without the GIL, on at most so many threads, until it ends or a signal handler raises.
void compute(std::size_t threads, const std::function<void()>& work);

template <class Work>
auto computed(std::size_t threads, const Work& work) {
  std::optional<decltype(work())> result;
  compute(threads, [&] { result.emplace(work()); });
  return std::move(*result);
}

/// Throws an error that names the row of a value that is no valid string.
std::vector<std::string> to_strings(const py::list& values, const std::string& column, const py::object& row_names);

/// From a Corpus, or from columns as `_inputs.py` makes them. The result does not need the GIL, but `source` must live.
std::function<Corpus(const ReadOptions&)> corpus_reader(const std::string& name, const py::handle& source);

/// Throws InputError unless it has two dimensions and is finite.
Matrix<float> to_matrix(const Array& array, const std::string& name);
/// The array takes over the memory.
py::array to_array(Matrix<double> matrix);
/// Each name with a list of strings or an array of numbers.
py::dict to_columns(const ResultTable& table);

void bind_verbs(py::module_& module);
void bind_models(py::module_& module);

}  // namespace wortkern
