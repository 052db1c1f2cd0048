#include "wortkern/formats/result_table.hpp"

#include <nlohmann/json.hpp>

namespace wortkern {

nlohmann::ordered_json to_json(const ResultTable& table) {
  auto rows = nlohmann::ordered_json::array();
  for (const auto& cells : table.rows) rows.push_back(row_json(table.columns, cells));
  return rows;
}

void write_table(const ResultTable& table, const std::filesystem::path& path, TableFormat format) {
  OutputFile file(path);
  const auto writer = RowWriter::open(file, format, table.columns);
  for (const auto& cells : table.rows) writer->write(cells);
  writer->finish();
  file.commit();
}

}  // namespace wortkern
