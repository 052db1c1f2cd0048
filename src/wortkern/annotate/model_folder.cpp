#include "wortkern/annotate/model_folder.hpp"

#include <cstdlib>

namespace wortkern {
namespace {

std::filesystem::path& chosen_folder() {
  static std::filesystem::path folder;
  return folder;
}

}  // namespace

std::filesystem::path model_folder() {
  if (const char* named = std::getenv("WORTKERN_MODELS")) return named;
  if (!chosen_folder().empty()) return chosen_folder();
  std::error_code ignored;
  const std::filesystem::path programs = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
  const std::filesystem::path in_build = programs / "share/wortkern/models";
  return std::filesystem::exists(in_build, ignored) ? in_build : programs.parent_path() / "share/wortkern/models";
}

void set_model_folder(const std::filesystem::path& folder) { chosen_folder() = folder; }

}  // namespace wortkern
