#pragma once

#include <string>
#include <vector>

#include "wortkern/formats/documents/xml_corpus.hpp"
#include "wortkern/formats/table.hpp"

namespace wortkern {

/// A table with a row for each file.
class MetadataTable {
 public:
  /// `column` names the files; if it is empty, a usual name such as "file" is looked for.
  MetadataTable(const std::string& path, const std::string& column, const std::string& encoding,
                const std::string& sheet);

  /// A row names a file by the end of its path, with or without the extension. Its cells replace fields of the same
  /// name, and the title.
  void join(std::vector<CorpusText>& texts, const std::vector<std::string>& paths,
            std::vector<std::string>& notes) const;

 private:
  void add_row(const Row& row, CorpusText& text) const;

  Table table_;
  std::size_t file_column_ = 0;
};

}  // namespace wortkern
