#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct archive;

namespace wortkern {

/// The unpacked bytes of a file or of a member of a zip archive, as a stream.
class ByteSource {
 public:
  /// Unpacks gzip, xz, zstd and bzip2, whatever the file is called. The path "-" is standard input.
  static ByteSource open(const std::filesystem::path& path);
  /// The same without the limit on size, for a caller that holds only a part at a time.
  static ByteSource open_stream(const std::filesystem::path& path);

  /// What messages call it.
  const std::string& name() const { return name_; }

  /// The size of its file, which may be packed; 0 if it is unknown.
  std::size_t expected_size() const { return expected_size_; }

  /// Fills at most `size` bytes and returns how many; 0 at the end.
  std::size_t read(char* buffer, std::size_t size);
  std::string read_all();

 private:
  friend class ZipArchive;
  explicit ByteSource(std::string name);
  [[noreturn]] void fail() const;

  std::string name_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  std::size_t expected_size_ = 0;
  std::size_t bytes_read_ = 0;
  bool limited_ = true;
};

/// A zip archive, held in memory in its packed form.
class ZipArchive {
 public:
  explicit ZipArchive(ByteSource source) : ZipArchive(source.name(), source.read_all()) {}
  ZipArchive(std::string name, std::string bytes);

  const std::string& name() const { return name_; }
  /// The paths of its files.
  const std::vector<std::string>& members() const { return members_; }
  /// The result must not outlive the archive.
  ByteSource open(std::string_view member) const;

 private:
  ByteSource rewound(std::string name) const;

  std::string name_;
  std::string bytes_;
  std::vector<std::string> members_;
};

/// Refuses input of more than kMaxInputBytes.
void check_input_size(std::string_view name, std::size_t bytes);

}  // namespace wortkern
