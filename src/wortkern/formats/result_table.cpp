#include "wortkern/formats/result_table.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "wortkern/formats/table_writer.hpp"

namespace wortkern {

using Json = nlohmann::ordered_json;

Json to_json(const ResultTable& table) {
  Json rows = Json::array();
  for (const auto& cells : table.rows) {
    Json& row = rows.emplace_back();
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const auto& [name, is_number] = table.columns[i];
      row[name] = is_number ? (cells[i].empty() ? Json() : Json::parse(cells[i])) : Json(cells[i]);
    }
  }
  return rows;
}

std::string table_text(const ResultTable& table, std::string_view format) {
  if (format == "json") return to_json(table).dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
  const char separator = format == "csv" ? ',' : '\t';
  std::vector<std::string> names(table.columns.size());
  std::ranges::transform(table.columns, names.begin(), &ResultTable::Column::name);
  std::string text = table_row(names, separator);
  for (const auto& cells : table.rows) text += table_row(cells, separator);
  return text;
}

}  // namespace wortkern
