#pragma once

#include <memory>
#include <string>
#include <vector>

#include "wortkern/base/output_file.hpp"
#include "wortkern/formats/treebanks/treebanks.hpp"

namespace wortkern {

/// Writes a table whose cells are all text, and stay text in a spreadsheet.
class RowWriter {
 public:
  static std::unique_ptr<RowWriter> open(OutputFile& file, TableFormat format, const std::vector<std::string>& header);
  virtual ~RowWriter() = default;

  /// Throws InputError for what a workbook cannot hold.
  virtual void write(const std::vector<std::string>& cells) = 0;
  virtual void finish() {}
};

}  // namespace wortkern
