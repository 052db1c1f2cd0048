#include "wortkern/formats/file_names.hpp"

#include "wortkern/base/unicode.hpp"

namespace wortkern {

namespace fs = std::filesystem;

fs::path without_compression(const fs::path& path) {
  const std::string extension = fold_case(path.extension().string());
  const bool packed = extension == ".gz" || extension == ".xz" || extension == ".zst" || extension == ".bz2";
  return packed ? fs::path(path).replace_extension() : path;
}

std::string content_extension(const fs::path& path) {
  return fold_case(without_compression(path).extension().string()).erase(0, 1);
}

bool is_clutter(const fs::path& name) {
  const std::string key = fold_case(name.string());
  return key.starts_with('.') || key.starts_with("~$") || key.ends_with('~') || key == "thumbs.db" ||
         key == "desktop.ini" || key == "__macosx" || key == "icon\r" || key.ends_with(":zone.identifier");
}

}  // namespace wortkern
