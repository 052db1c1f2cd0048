#include "bindings.hpp"
#include "wortkern/annotate/model_folder.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/interruption.hpp"
#include "wortkern/base/thread_limit.hpp"
#include "wortkern/base/version.hpp"

namespace wortkern {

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
  module.attr("version") = std::string(version());
  module.def("set_model_folder", [](const std::string& folder) { set_model_folder(folder); });
  bind_verbs(module);
  bind_models(module);
}
