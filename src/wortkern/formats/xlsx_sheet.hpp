#pragma once

#include <string>
#include <vector>

#include "wortkern/formats/table.hpp"
#include "wortkern/formats/xml_reader.hpp"

// The cells of an XLSX workbook (ECMA-376, part 1, 18.3 and 18.4).
namespace wortkern {

/// What the sheets of a workbook have in common.
struct SheetContext {
  std::vector<std::string> strings;
  std::vector<bool> date_styles;  ///< for each cell style, whether it shows a number as a date
  bool from_1904 = false;         ///< the year that dates count from, else 1900
};

std::vector<std::string> read_shared_strings(XmlReader&& xml);
std::vector<bool> read_date_styles(XmlReader&& xml);

/// Adds the rows that are not empty to `table`, with their row numbers as lines. Sets no header.
void read_sheet(XmlReader&& xml, const SheetContext& context, Table& table);

}  // namespace wortkern
