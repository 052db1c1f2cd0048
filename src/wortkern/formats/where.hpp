#pragma once

#include <string>
#include <vector>

#include "wortkern/formats/table.hpp"

namespace wortkern {

/// For each row, whether it meets all `conditions` of --where: COLUMN=A,B or COLUMN!=A,B. Values match as labels do.
/// A value that no row has goes into the table's notes; that no row is left is an error.
std::vector<bool> select_rows(Table& table, const std::vector<std::string>& conditions);

}  // namespace wortkern
