#pragma once

#include <set>
#include <string>
#include <vector>

#include "wortkern/formats/table.hpp"

namespace wortkern {

/// For each row, whether it meets all `conditions` of --where: COLUMN=A,B or COLUMN!=A,B. Values match as labels do.
/// A value that no row has goes into the table's notes; that no row is left is an error.
std::vector<bool> select_rows(Table& table, const std::vector<std::string>& conditions);

/// The same for a table that comes in parts. The notes and the error wait for the last.
class RowFilter {
 public:
  explicit RowFilter(const std::vector<std::string>& conditions);

  std::vector<bool> select(Table& table);

 private:
  struct Condition {
    std::string text;
    std::vector<std::string> values;  ///< known once the first part is seen
    std::set<std::string> wanted;
    std::set<std::string> present;
    bool leaves_rows = false;

    void apply(Table& table, std::vector<bool>& selected);
    void report(Table& table, std::string_view name) const;
  };

  std::vector<Condition> conditions_;
};

}  // namespace wortkern
