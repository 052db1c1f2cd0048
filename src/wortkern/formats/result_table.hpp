#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "wortkern/formats/row_writer.hpp"

namespace wortkern {

/// A result in rows, for any interface.
struct ResultTable {
  std::vector<TableColumn> columns;
  std::vector<std::vector<std::string>> rows;
};

/// An object for each row.
nlohmann::ordered_json to_json(const ResultTable& table);

void write_table(const ResultTable& table, const std::filesystem::path& path, TableFormat format);

}  // namespace wortkern
