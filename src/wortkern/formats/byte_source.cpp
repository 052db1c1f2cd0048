#include "wortkern/formats/byte_source.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/file_error.hpp"
#include "wortkern/base/interruption.hpp"
#include "wortkern/formats/limits.hpp"

namespace wortkern {
namespace {

namespace fs = std::filesystem;
constexpr std::size_t kBlockSize = 65'536;

/// Moves to the next regular file. libarchive converts its name to the locale's encoding, so that must be UTF-8.
int next_member(archive* zip, std::string& name, std::size_t& size) {
  static const auto kUtf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const auto previous = uselocale(kUtf8);
  archive_entry* entry = nullptr;
  int status = ARCHIVE_OK;
  do {
    status = archive_read_next_header(zip, &entry);
    if (status == ARCHIVE_WARN) status = ARCHIVE_OK;
  } while (status == ARCHIVE_OK && archive_entry_filetype(entry) != AE_IFREG);
  if (status == ARCHIVE_OK) {
    const char* path = archive_entry_pathname(entry);
    name = path == nullptr ? "" : path;
    size = static_cast<std::size_t>(archive_entry_size(entry));
  }
  uselocale(previous);
  return status;
}

}  // namespace

void check_input_size(std::string_view name, std::size_t bytes) {
  if (bytes <= kMaxInputBytes) return;
  throw InputError(name, 0, fmt::format("holds more than the limit of {} GiB; split it", kMaxInputBytes >> 30U));
}

ByteSource::ByteSource(std::string name) : name_(std::move(name)), archive_(archive_read_new(), archive_read_free) {}

ByteSource ByteSource::open(const fs::path& path) {
  ByteSource source = open_stream(path);
  source.limited_ = true;
  check_input_size(source.name_, source.expected_size_);
  return source;
}

ByteSource ByteSource::open_stream(const fs::path& path) {
  const bool piped = path == "-";
  ByteSource source(piped ? "standard input" : path.string());
  if (!piped) {
    if (access(path.c_str(), R_OK) != 0) throw FileError(source.name_, "cannot read");
    if (fs::is_directory(path)) throw InputError(source.name_, 0, "is a folder; name a file");
    if (fs::is_regular_file(path)) source.expected_size_ = fs::file_size(path);
  }
  source.limited_ = false;
  archive* reader = source.archive_.get();
  archive_read_support_filter_gzip(reader);
  archive_read_support_filter_xz(reader);
  archive_read_support_filter_zstd(reader);
  archive_read_support_filter_bzip2(reader);
  archive_read_support_format_raw(reader);
  archive_read_support_format_empty(reader);
  if (archive_read_open_filename(reader, piped ? nullptr : path.c_str(), kBlockSize) != ARCHIVE_OK) source.fail();
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(reader, &entry);
  if (status < ARCHIVE_WARN) source.fail();
  if (status == ARCHIVE_EOF) source.archive_.reset();
  return source;
}

std::size_t ByteSource::read(char* buffer, std::size_t size) {
  Interruption::check();
  if (!archive_) return 0;
  const la_ssize_t count = archive_read_data(archive_.get(), buffer, size);
  if (count < 0) fail();
  if (count == 0) archive_.reset();
  bytes_read_ += static_cast<std::size_t>(count);
  if (limited_) check_input_size(name_, bytes_read_);
  return static_cast<std::size_t>(count);
}

std::string ByteSource::read_all() {
  std::string bytes;
  bytes.reserve(expected_size_);
  std::string block(std::clamp<std::size_t>(expected_size_, 4096, kBlockSize), '\0');
  while (const std::size_t count = read(block.data(), block.size())) bytes.append(block, 0, count);
  return bytes;
}

void ByteSource::fail() const {
  const char* cause = archive_error_string(archive_.get());
  throw InputError(name_, 0,
                   fmt::format("cannot be unpacked ({}); it is damaged, cut short, locked by a password or not what "
                               "its name says, so copy or save it again",
                               cause == nullptr ? "unexpected end" : cause));
}

ZipArchive::ZipArchive(std::string name, std::string bytes) : name_(std::move(name)), bytes_(std::move(bytes)) {
  const ByteSource scan = rewound(name_);
  std::string member;
  std::size_t size = 0;
  int status = ARCHIVE_OK;
  while ((status = next_member(scan.archive_.get(), member, size)) == ARCHIVE_OK) members_.push_back(member);
  if (status != ARCHIVE_EOF) scan.fail();
}

ByteSource ZipArchive::open(std::string_view member) const {
  ByteSource source = rewound(fmt::format("{}/{}", name_, member));
  std::string name;
  while (next_member(source.archive_.get(), name, source.expected_size_) == ARCHIVE_OK) {
    if (name != member) continue;
    check_input_size(source.name_, source.expected_size_);
    return source;
  }
  throw InputError(name_, 0, fmt::format("lacks its part {}; save it again", member));
}

ByteSource ZipArchive::rewound(std::string name) const {
  ByteSource source(std::move(name));
  archive_read_support_format_zip_seekable(source.archive_.get());
  if (archive_read_open_memory(source.archive_.get(), bytes_.data(), bytes_.size()) != ARCHIVE_OK) source.fail();
  return source;
}

}  // namespace wortkern
