#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "wortkern/base/binary.hpp"
#include "wortkern/base/buffer.hpp"

// The one container of all model files: "wortkern", the kind and version of the content, its checksum, the content.
namespace wortkern {

struct ModelKind {
  std::string_view name;  ///< as in "this is not an annotation model"
  std::uint32_t version;
};

void write_model_file(const std::filesystem::path& path, ModelKind kind, const BinaryWriter& content);

/// Whether it is a regular file that starts like a model of this kind, or of any if none is named.
bool is_model_file(const std::filesystem::path& path, std::string_view kind = {});

class ModelFile {
 public:
  /// Throws InputError for a file that is missing, foreign, of another kind or version, cut short or damaged.
  ModelFile(const std::filesystem::path& path, ModelKind kind);

  BinaryReader content() const { return {{content_.data(), content_.size()}, name_}; }

 private:
  std::string name_;
  Buffer<char> content_;
};

std::uint64_t checksum(std::string_view bytes);

}  // namespace wortkern
