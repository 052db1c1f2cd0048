#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/base/output_file.hpp"

namespace wortkern {

enum class TableFormat : std::uint8_t { kTsv, kCsv, kXlsx, kJson, kJsonLines };

/// The extensions, in the order of the formats.
const std::vector<std::string>& table_format_names();
/// Throws UsageError.
TableFormat table_format(std::string_view name);

struct TableColumn {
  std::string name;
  bool is_number = false;  ///< then a cell is a number, or empty
};

/// An object of the cells, by the names of their columns.
nlohmann::ordered_json row_json(const std::vector<TableColumn>& columns, const std::vector<std::string>& cells);

/// Writes a table row by row. Text stays text in a spreadsheet.
class RowWriter {
 public:
  static std::unique_ptr<RowWriter> open(OutputFile& file, TableFormat format, std::vector<TableColumn> columns);
  /// With text in all columns.
  static std::unique_ptr<RowWriter> open(OutputFile& file, TableFormat format, const std::vector<std::string>& header);
  virtual ~RowWriter() = default;

  /// Throws InputError for what a workbook cannot hold.
  virtual void write(const std::vector<std::string>& cells) = 0;
  virtual void finish() {}
};

/// A row on each line: alone for kJsonLines, and in an array for kJson.
class JsonRowWriter : public RowWriter {
 public:
  JsonRowWriter(OutputFile& file, TableFormat format, std::vector<TableColumn> columns = {});

  void write(const std::vector<std::string>& cells) override;
  /// For rows that hold more than cells.
  void write_object(const nlohmann::ordered_json& row);
  void finish() override;

 private:
  OutputFile& file_;
  std::vector<TableColumn> columns_;
  bool is_array_;
  bool has_rows_ = false;
};

}  // namespace wortkern
