#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "wortkern/formats/byte_source.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/formats/table.hpp"

// Texts that come without a table around them. Their columns have the names that `options` asks for.
namespace wortkern {

/// A text a line, without labels.
Table read_lines(ByteSource source, const ReadOptions& options);

/// A subfolder for each label with a file for each text, or else a file for each label with a text a line.
struct LabelFolder {
  struct File {
    std::filesystem::path path;
    std::string id;
    std::string label;
  };

  std::string name;
  bool nested = false;
  std::vector<File> files;
  std::vector<std::string> skipped;
};

LabelFolder list_label_folder(const std::filesystem::path& path);
Table read_label_folder(LabelFolder folder, const ReadOptions& options);

}  // namespace wortkern
