#include "wortkern/base/output_file.hpp"

#include <fmt/core.h>

#include <random>
#include <utility>

#include "wortkern/base/error.hpp"

namespace wortkern {

namespace fs = std::filesystem;

OutputFile::OutputFile(const fs::path& path) : name_(path == "-" ? "standard output" : path.string()) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (path == "-") {
    stream_ = stdout;
  } else if (fs::exists(status) && !fs::is_regular_file(status)) {
    stream_ = std::fopen(path.c_str(), "wb");
  } else {
    target_ = fs::exists(status) ? fs::canonical(path) : path;  // a link stays a link
    temporary_ = target_.parent_path() / fmt::format(".wortkern-{:08x}.part", std::random_device()());
    stream_ = std::fopen(temporary_.c_str(), "wbx");
    if (stream_ != nullptr && fs::exists(status)) fs::permissions(temporary_, status.permissions(), ignored);
  }
  if (stream_ == nullptr) fail();
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr && stream_ != stdout) std::fclose(stream_);
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail();
}

void OutputFile::commit() {
  std::FILE* stream = std::exchange(stream_, nullptr);
  if ((stream == stdout ? std::fflush(stream) : std::fclose(stream)) != 0) fail();
  if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

void OutputFile::fail() const { throw InputError(name_, 0, "cannot write: " + system_error_text()); }

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace wortkern
