#include <filesystem>

#include "bindings.hpp"
#include "wortkern/annotate/model_folder.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/file_error.hpp"
#include "wortkern/base/interruption.hpp"
#include "wortkern/base/thread_limit.hpp"
#include "wortkern/base/version.hpp"

namespace wortkern {
namespace {

void raise_file_error(std::error_code cause, std::string_view file) {
  const py::object path = py::module_::import("os").attr("fsdecode")(py::bytes(file.data(), file.size()));
  const py::object error =
      py::module_::import("wortkern._errors").attr("file_error")(cause.value(), cause.message(), path);
  PyErr_SetObject(py::type::handle_of(error).ptr(), error.ptr());
}

void translate_file_errors(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(std::move(thrown));
  } catch (const FileError& error) {
    raise_file_error(error.cause(), error.file());
  } catch (const std::filesystem::filesystem_error& error) {
    raise_file_error(error.code(), error.path1().native());
  }
}

}  // namespace

void compute(std::size_t threads, const std::function<void()>& work) {
  std::exception_ptr raised;
  Interruption interruption([&] {
    const py::gil_scoped_acquire lock;
    if (PyErr_CheckSignals() != 0) raised = std::make_exception_ptr(py::error_already_set());
    return raised != nullptr;
  });
  try {
    const py::gil_scoped_release unlock;
    run_with_threads(threads, [&] {
      const Interruption::Scope scope(&interruption);
      work();
    });
  } catch (...) {
    if (!raised) throw;
  }
  if (raised) std::rethrow_exception(raised);
}

}  // namespace wortkern

PYBIND11_MODULE(_core, module) {
  using namespace wortkern;
  py::register_exception<InputError>(module, "InputError", PyExc_ValueError);
  py::register_exception<UsageError>(module, "UsageError", PyExc_ValueError);
  py::register_exception_translator(translate_file_errors);  // the last is asked first
  module.attr("version") = std::string(version());
  module.def("set_model_folder", [](const std::string& folder) { set_model_folder(folder); });
  bind_verbs(module);
  bind_models(module);
}
