#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace wortkern {

/// A result in rows, for any interface.
struct ResultTable {
  struct Column {
    std::string name;
    bool is_number = false;  ///< then a cell is a number, or empty
  };

  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;
};

/// An object for each row.
nlohmann::ordered_json to_json(const ResultTable& table);

/// `format` is tsv, csv or json.
std::string table_text(const ResultTable& table, std::string_view format);

}  // namespace wortkern
