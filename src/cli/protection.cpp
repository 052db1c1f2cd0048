#include "cli/protection.hpp"

#include <fmt/core.h>

#include "wortkern/base/error.hpp"
#include "wortkern/base/output_file.hpp"

namespace wortkern {
namespace {

namespace fs = std::filesystem;

bool is_or_lies_in(fs::path place, const fs::path& input) {
  for (std::error_code ignored; place.has_relative_path(); place = place.parent_path()) {
    if (fs::equivalent(place, input, ignored)) return true;
  }
  return false;
}

bool is_linked_from(const fs::path& place, const fs::path& folder) {
  std::error_code ignored;
  for (fs::recursive_directory_iterator entry(folder, ignored), end; entry != end; entry.increment(ignored)) {
    if (entry->is_symlink(ignored) && is_or_lies_in(place, entry->path())) return true;
  }
  return false;
}

}  // namespace

void protect_inputs(const Arguments& arguments, const fs::path& output, std::vector<std::string> inputs) {
  std::error_code ignored;
  if (output.empty() || output == "-" || fs::is_other(output, ignored)) return;
  const fs::path place = fs::weakly_canonical(fs::absolute(output), ignored);
  for (const std::string& input : arguments.side_inputs()) inputs.push_back(input);
  for (const std::string& input : inputs) {
    const bool is_folder = fs::is_directory(input, ignored);
    // A new file in a folder of texts would be read as one of them the next time.
    if (is_or_lies_in(place, input == "-" ? "/dev/stdin" : input) ||
        (is_folder && fs::exists(place, ignored) && is_linked_from(place, input))) {
      throw UsageError(fmt::format("writing to {} would change the input; choose {}", output.string(),
                                   is_folder ? "a place outside " + input : "another file"));
    }
  }
}

void require_writable(const fs::path& output) {
  // Opening a pipe twice would end its reader.
  if (std::error_code ignored; !output.empty() && !fs::is_fifo(output, ignored))
    const OutputFile never_committed(output);
}

void require_model_file(const fs::path& output) {
  if (output == "-") throw UsageError("a model cannot be printed; give the name of a file for it");
  require_writable(output);
}

void keep_json_apart(const Arguments& arguments, const std::string& output) {
  if (arguments.json() && output == "-")
    throw UsageError("--json needs standard output for itself; name a file with -o");
}

}  // namespace wortkern
