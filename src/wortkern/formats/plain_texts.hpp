#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "wortkern/formats/text_table.hpp"

// Texts that come without a table around them. Their columns have the names that `options` asks for.
namespace wortkern {

/// A text a line, without labels.
AddRows line_rows(TextParts& text, const ReadOptions& options, Table& table);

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
