#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace wortkern {

struct SourceFile {
  std::filesystem::path path;
  std::string id;     ///< its path below the folder that holds all inputs
  std::string label;  ///< the first folder of that path, if there is one
};

/// The documents among these files and in these folders, each once and sorted. Those in `others` are passed over.
std::vector<SourceFile> find_sources(const std::vector<std::string>& inputs, const std::vector<std::string>& others,
                                     std::vector<std::string>& notes);

/// Throws InputError for a kind of file that cannot be read as a document.
void check_kind(const std::filesystem::path& file);

}  // namespace wortkern
