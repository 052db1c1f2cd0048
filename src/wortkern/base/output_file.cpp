#include "wortkern/base/output_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <utility>

#include "wortkern/base/file_error.hpp"
#include "wortkern/base/temporary_file.hpp"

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
    const mode_t mode = fs::exists(status) ? static_cast<mode_t>(status.permissions()) : 0666;
    const int descriptor = create_temporary(target_.parent_path(), mode, temporary_);
    if (descriptor < 0) fail();
    if (fs::exists(status)) fchmod(descriptor, mode);  // whatever the umask
    stream_ = fdopen(descriptor, "wb");
    if (stream_ == nullptr) {
      close(descriptor);
      drop_temporary(temporary_);
    }
  }
  if (stream_ == nullptr) fail();
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr && stream_ != stdout) std::fclose(stream_);
  if (!temporary_.empty()) drop_temporary(temporary_);
}

void OutputFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail();
}

void OutputFile::commit() {
  std::FILE* stream = std::exchange(stream_, nullptr);
  if ((stream == stdout ? std::fflush(stream) : std::fclose(stream)) != 0) fail();
  if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
}

void OutputFile::fail() const { throw FileError(name_, "cannot write"); }

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace wortkern
