#pragma once

#include <sys/types.h>

#include <filesystem>

// Files that are gone when the program ends, also by Ctrl-C.
namespace wortkern {

/// Makes a hidden file with a new name in `folder` and opens it for writing. Returns its descriptor, or -1 and errno.
int create_temporary(const std::filesystem::path& folder, mode_t mode, std::filesystem::path& path);
/// Also after it has been renamed.
void drop_temporary(const std::filesystem::path& path);

/// For a program, not for a library: a signal that ends it removes the temporary files first.
void clean_up_on_signals();

/// An empty file that only this user can read, and that goes with this object.
class TemporaryFile {
 public:
  /// Throws InputError.
  explicit TemporaryFile(const std::filesystem::path& folder = std::filesystem::temp_directory_path());
  ~TemporaryFile() { drop_temporary(path_); }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace wortkern
