#include "wortkern/base/model_file.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <array>
#include <fstream>

#include "wortkern/base/error.hpp"
#include "wortkern/base/file_error.hpp"
#include "wortkern/base/output_file.hpp"

namespace wortkern {
namespace {

struct Header {
  std::array<char, 8> magic{'w', 'o', 'r', 't', 'k', 'e', 'r', 'n'};
  std::array<char, 28> kind{};
  std::uint32_t version = 0;
  std::uint64_t checksum = 0;
};

Header header_for(ModelKind kind) {
  Header header{.version = kind.version};
  kind.name.copy(header.kind.data(), header.kind.size());
  return header;
}

}  // namespace

std::uint64_t checksum(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

void write_model_file(const std::filesystem::path& path, ModelKind kind, const BinaryWriter& content) {
  Header header = header_for(kind);
  header.checksum = checksum(content.bytes());
  OutputFile file(path);
  file.write({reinterpret_cast<const char*>(&header), sizeof header});
  file.write(content.bytes());
  file.commit();
}

bool is_model_file(const std::filesystem::path& path, std::string_view kind) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return false;
  Header header{.magic = {}};
  std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(&header), sizeof header);
  return header.magic == Header().magic && header.kind.back() == 0 && (kind.empty() || kind == header.kind.data());
}

ModelFile::ModelFile(const std::filesystem::path& path, ModelKind kind) : name_(path.string()) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  std::ifstream file(path, std::ios::binary);
  if (error) throw FileError(name_, "cannot read", error);
  if (!file) throw FileError(name_, "cannot read");
  const Header expected = header_for(kind);
  Header header{.magic = {}};
  file.read(reinterpret_cast<char*>(&header), sizeof header);
  if (header.magic == expected.magic) content().require(file.good());
  if (header.magic != expected.magic || header.kind != expected.kind) {
    throw InputError(name_, 0, fmt::format("this is no {} of wortkern", kind.name));
  }
  if (header.version != kind.version) {
    throw InputError(name_, 0,
                     fmt::format("this {} has format {}, and this wortkern reads format {}; update wortkern", kind.name,
                                 header.version, kind.version));
  }
  content_.resize(size - sizeof header);
  file.read(content_.data(), std::ssize(content_));
  content().require(file.good() && checksum({content_.data(), content_.size()}) == header.checksum);
}

}  // namespace wortkern
