#include "wortkern/chain/remote/resume_store.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/model_file.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/formats/byte_source.hpp"

namespace wortkern {

namespace fs = std::filesystem;

ResumeStore::ResumeStore(fs::path folder) : folder_(std::move(folder)) {
  struct stat status {};
  if ((mkdir(folder_.c_str(), S_IRWXU) != 0 && errno != EEXIST) || lstat(folder_.c_str(), &status) != 0) {
    throw InputError(folder_.string(), 0,
                     fmt::format("cannot keep answers here: {}; name a folder with --resume", system_error_text()));
  }
  if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid() || (status.st_mode & (S_IRWXG | S_IRWXO)) != 0) {
    throw InputError(folder_.string(), 0,
                     "would hold your texts, but is no folder that you alone can enter; name a new one with --resume");
  }
}

ResumeStore::~ResumeStore() { rmdir(folder_.c_str()); }

fs::path ResumeStore::usual_folder(const fs::path& output, std::string_view run) {
  std::error_code ignored;
  const bool is_device = output == "-" || output.string().starts_with("/dev/") || fs::is_other(output, ignored);
  if (!is_device) return output.string() + ".resume";
  const auto variable = [](const char* name) {
    return fs::path(std::getenv(name) == nullptr ? "" : std::getenv(name));
  };
  fs::path cache = variable("XDG_CACHE_HOME");
  if (cache.empty()) cache = variable("HOME").empty() ? fs::temp_directory_path() : variable("HOME") / ".cache";
  fs::create_directories(cache, ignored);
  return cache / fmt::format("wortkern-{:016x}.resume", checksum(run));
}

fs::path ResumeStore::path_of(std::uint64_t request) const { return folder_ / fmt::format("{:016x}.answer", request); }

bool ResumeStore::is_empty() const {
  std::error_code error;
  return fs::is_empty(folder_, error) || error;
}

std::optional<std::string> ResumeStore::find(std::uint64_t request) const {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path_of(request), error);
  if (error) return std::nullopt;
  return size == 0 ? std::string() : ByteSource::open(path_of(request)).read_all();
}

void ResumeStore::save(std::uint64_t request, std::string_view answer) const {
  write_file(path_of(request), answer);
  chmod(path_of(request).c_str(), S_IRUSR | S_IWUSR);
}

void ResumeStore::clear() const {
  std::error_code ignored;
  for (const fs::path& path : fs::directory_iterator(folder_, ignored)) {
    if (path.extension() == ".answer" || path.filename().string().starts_with(".wortkern-")) fs::remove(path, ignored);
  }
}

}  // namespace wortkern
