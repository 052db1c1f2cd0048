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

RowFilter::RowFilter(const std::vector<std::string>& conditions) {
  for (const std::string& condition : conditions) conditions_.push_back({condition});
}

void RowFilter::Condition::apply(Table& table, std::vector<bool>& selected) {
  std::string_view list = text;
  std::string_view name = take_until(list, '=');
  const bool negated = name.ends_with('!');
  if (negated) name.remove_suffix(1);
  if (text.find('=') == std::string_view::npos || trim(name).empty()) {
    throw UsageError(fmt::format("--where {} is no condition; write COLUMN=VALUE or COLUMN!=VALUE", in_quotes(text)));
  }
  const std::size_t column = require_column(table, name, "--where");

  std::unordered_map<std::string_view, std::string> keys;  // by spelling
  for (const Row& row : table.rows) {
    if (const auto [entry, added] = keys.try_emplace(row.cell(column)); added) {
      const std::string& key = entry->second = label_key(entry->first);
      if (values.empty() || wanted.contains(key)) present.insert(key);  // so memory does not grow with the parts
    }
  }
  if (values.empty()) {
    const bool one_value = present.contains(label_key(list));  // it may hold a comma itself
    do {
      wanted.insert(label_key(values.emplace_back(one_value ? std::exchange(list, {}) : take_until(list, ','))));
    } while (!list.empty());
  }

  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    if (wanted.contains(keys[table.rows[i].cell(column)]) == negated) selected[i] = false;
  }
  leaves_rows = leaves_rows || std::find(selected.begin(), selected.end(), true) != selected.end();
  if (table.is_last) report(table, name);
}

void RowFilter::Condition::report(Table& table, std::string_view name) const {
  for (const std::string& value : values) {
    if (present.contains(label_key(value))) continue;
    table.notes.push_back(fmt::format("No row has {} in the column {}.", in_quotes(value), in_quotes(name)));
  }
  if (leaves_rows) return;
  std::vector<std::string> found;
  found.reserve(present.size());
  for (const std::string& value : present) found.push_back(in_quotes(value));
  throw InputError(table.name, 0,
                   fmt::format("no row is left after --where {}; that column holds {}", text, listed(found)));
}

std::vector<bool> RowFilter::select(Table& table) {
  std::vector<bool> selected(table.rows.size(), true);
  for (Condition& condition : conditions_) condition.apply(table, selected);
  return selected;
}

std::vector<bool> select_rows(Table& table, const std::vector<std::string>& conditions) {
  return RowFilter(conditions).select(table);
}

}  // namespace wortkern
