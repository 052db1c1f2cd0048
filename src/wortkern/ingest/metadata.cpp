#include "wortkern/ingest/metadata.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/columns.hpp"
#include "wortkern/formats/file_names.hpp"
#include "wortkern/ingest/side_table.hpp"

namespace wortkern {
namespace {

std::string path_key(std::string_view path) {
  std::string key = loose_key(path);
  std::ranges::replace(key, '\\', '/');
  return key.starts_with("./") ? key.substr(2) : key;
}

/// The ways to name a file, the most exact first.
std::vector<std::string> names_of(const std::string& path) {
  std::vector<std::string> names;
  for (std::string rest = path_key(path);; rest.erase(0, rest.find('/') + 1)) {
    names.push_back(rest);
    names.push_back(without_compression(rest).replace_extension().string());
    if (rest.find('/') == std::string::npos) return names;
  }
}

}  // namespace

MetadataTable::MetadataTable(const std::string& path, const std::string& column, const std::string& encoding,
                             const std::string& sheet) {
  const std::vector<std::string> columns =
      column.empty() ? std::vector<std::string>{"file", "filename", "file name", "path", "datei", "dateiname", "id"}
                     : std::vector{column};
  table_ = read_side_table(path, columns, encoding, sheet);
  const std::optional<std::size_t> found = find_any_column(table_, columns);
  file_column_ = found ? *found : require_column(table_, columns.front(), "--file-column");
  for (const std::string& name : table_.header.cells) {
    if (!trim(name).empty()) find_column(table_, name);  // refuses two of one name
  }
}

void MetadataTable::add_row(const Row& row, CorpusText& text) const {
  for (std::size_t i = 0; i < table_.header.cells.size(); ++i) {
    std::string name = clean_line(table_.header.cells[i]);
    std::string value = clean_line(row.cell(i));
    if (i == file_column_ || value.empty()) continue;
    if (name.empty()) name = fmt::format("column {}", i + 1);
    const std::string key = loose_key(name);
    if (key == "title") {
      text.prose.title = std::move(value);
      continue;
    }
    std::erase_if(text.metadata, [&](const CorpusText::Field& field) { return field.name == key; });
    text.metadata.push_back({key == "label" ? key : name, std::move(value)});
  }
}

void MetadataTable::join(std::vector<CorpusText>& texts, const std::vector<std::string>& paths,
                         std::vector<std::string>& notes) const {
  std::map<std::string, const Row*> rows;
  std::set<std::size_t> unused;
  for (const Row& row : table_.rows) {
    const std::string key = path_key(row.cell(file_column_));
    const auto [earlier, is_new] = rows.emplace(key, &row);
    if (is_new || key.empty()) {
      unused.insert(row.line);
    } else if (!std::ranges::equal(row.cells, earlier->second->cells, {}, trim, trim)) {
      throw InputError(table_.name, row.line,
                       fmt::format("line {} names the same file with other values; keep one", earlier->second->line));
    }
  }
  std::vector<std::string> without_row;
  std::map<const Row*, std::size_t> users;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const std::vector<std::string> names = names_of(paths[i]);
    const auto name = std::ranges::find_if(names, [&](const std::string& key) { return rows.contains(key); });
    if (name == names.end()) {
      without_row.push_back(texts[i].id);
      continue;
    }
    const Row& row = *rows[*name];
    const std::string& first = paths[users.emplace(&row, i).first->second];
    if (std::filesystem::path(first).parent_path() != std::filesystem::path(paths[i]).parent_path()) {
      throw InputError(table_.name, row.line,
                       fmt::format("this row fits both {} and {}; put the folder before the name", first, paths[i]));
    }
    unused.erase(row.line);
    add_row(row, texts[i]);
  }
  for (const std::string& note : table_.notes) notes.push_back(fmt::format("{}: {}", table_.name, note));
  if (!without_row.empty()) notes.push_back(fmt::format("{} has no row for {}.", table_.name, listed(without_row)));
  if (!unused.empty())
    notes.push_back(fmt::format("{}: No text fits {}.", table_.name, name_lines({unused.begin(), unused.end()})));
}

}  // namespace wortkern
