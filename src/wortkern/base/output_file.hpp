#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace wortkern {

/// A file that gets its name only once it is whole, so a failure never damages an older one.
/// The path "-" is standard output. A device or pipe is written directly.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  /// Discards what was not committed.
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  std::FILE* stream_ = nullptr;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace wortkern
