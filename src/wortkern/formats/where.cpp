#include "wortkern/formats/where.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/classes.hpp"
#include "wortkern/formats/columns.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

void apply(std::string_view condition, Table& table, std::vector<bool>& selected) {
  std::string_view values = condition;
  std::string_view name = take_until(values, '=');
  const bool negated = name.ends_with('!');
  if (negated) name.remove_suffix(1);
  if (condition.find('=') == std::string_view::npos || trim(name).empty()) {
    throw UsageError(
        fmt::format("--where {} is no condition; write COLUMN=VALUE or COLUMN!=VALUE", in_quotes(condition)));
  }
  const std::size_t column = require_column(table, name, "--where");

  std::unordered_map<std::string_view, std::string> keys;  // by spelling
  std::set<std::string> present;
  for (const Row& row : table.rows) {
    if (const auto [entry, added] = keys.try_emplace(row.cell(column)); added) {
      present.insert(entry->second = label_key(entry->first));
    }
  }
  std::set<std::string> wanted;
  const bool one_value = present.contains(label_key(values));  // it may hold a comma itself
  do {
    const std::string_view value = one_value ? std::exchange(values, {}) : take_until(values, ',');
    if (!present.contains(*wanted.insert(label_key(value)).first)) {
      table.notes.push_back(fmt::format("No row has {} in the column {}.", in_quotes(value), in_quotes(name)));
    }
  } while (!values.empty());

  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    if (wanted.contains(keys[table.rows[i].cell(column)]) == negated) selected[i] = false;
  }
  if (std::find(selected.begin(), selected.end(), true) != selected.end()) return;
  std::vector<std::string> found;
  found.reserve(present.size());
  for (const std::string& value : present) found.push_back(in_quotes(value));
  throw InputError(table.name, 0,
                   fmt::format("no row is left after --where {}; that column holds {}", condition, listed(found)));
}

}  // namespace

std::vector<bool> select_rows(Table& table, const std::vector<std::string>& conditions) {
  std::vector<bool> selected(table.rows.size(), true);
  for (const std::string& condition : conditions) apply(condition, table, selected);
  return selected;
}

}  // namespace wortkern
