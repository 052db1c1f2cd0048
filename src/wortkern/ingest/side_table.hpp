#pragma once

#include <optional>
#include <string>
#include <vector>

#include "wortkern/formats/table.hpp"

namespace wortkern {

/// Reads a CSV, TSV or XLSX table whose header has one of these columns; the earlier ones are preferred.
/// If it has none, the first row of several cells is taken as the header.
Table read_side_table(const std::string& path, const std::vector<std::string>& columns, const std::string& encoding,
                      const std::string& sheet);

/// Where the first of these columns is.
std::optional<std::size_t> find_any_column(const Table& table, const std::vector<std::string>& columns);

/// A column's name without case, spaces and punctuation: "firstname" for "First_Name".
std::string column_key(std::string_view name);

}  // namespace wortkern
