#include "wortkern/formats/json_lines.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <unordered_map>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/columns.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

using Json = nlohmann::json;
constexpr int kMaxDepth = 100;

std::string to_cell(Json& value) {
  if (value.is_string()) return std::move(value.get_ref<std::string&>());
  return value.is_null() ? "" : value.dump();
}

class JsonLinesReader {
 public:
  explicit JsonLinesReader(Table& table) : table_(table) {}

  void add(std::string_view line, std::size_t number) {
    Row row{number};
    Json object = parse(line, number);
    if (!object.is_object()) {
      throw InputError(table_.name, number, R"(expected one object a line, such as {"text": "…", "label": "…"})");
    }
    for (auto& [key, value] : object.get_ref<Json::object_t&>()) {
      const std::size_t index = column(key, number);
      if (row.cells.size() <= index) row.cells.resize(index + 1);
      if (value.is_structured() && nested_in_[index] == 0) nested_in_[index] = number;
      row.cells[index] = to_cell(value);
    }
    table_.add(std::move(row));
  }

  /// A list or object is fine as metadata, but not as a text or label.
  void require_plain(std::size_t index) const {
    if (index == kNoColumn || nested_in_[index] == 0) return;
    throw InputError(table_.name, nested_in_[index],
                     in_quotes(table_.header.cells[index]) + " is a list or object; make it one string or number");
  }

 private:
  Json parse(std::string_view line, std::size_t number) {
    const auto check = [&](int depth, Json::parse_event_t event, Json& parsed) {
      if (depth > kMaxDepth)
        throw InputError(table_.name, number, fmt::format("nests deeper than {} levels", kMaxDepth));
      if (depth == 1 && event == Json::parse_event_t::key) {
        const auto& key = parsed.get_ref<const std::string&>();
        if (std::exchange(last_seen_in_[column(key, number)], number) == number) {
          throw InputError(table_.name, number, fmt::format("the key {} occurs twice; remove one", in_quotes(key)));
        }
      }
      return true;
    };
    try {
      return Json::parse(line, check);
    } catch (const Json::exception& error) {
      std::string_view cause = error.what();
      cause = cause.substr(0, cause.find("; last read"));
      if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos) cause.remove_prefix(dash + 3);
      throw InputError(table_.name, number, fmt::format("not valid JSON ({}); write one whole object a line", cause));
    }
  }

  std::size_t column(const std::string& key, std::size_t number) {
    if (const auto known = by_spelling_.find(key); known != by_spelling_.end()) return known->second;
    const auto [entry, added] = by_loose_key_.emplace(loose_key(key), table_.header.cells.size());
    if (added) {
      table_.header.cells.push_back(key);
      table_.check_size(table_.header.cells.size(), number);
      last_seen_in_.push_back(0);
      nested_in_.push_back(0);
    }
    return by_spelling_[key] = entry->second;
  }

  Table& table_;
  std::unordered_map<std::string, std::size_t> by_spelling_;
  std::unordered_map<std::string, std::size_t> by_loose_key_;
  std::vector<std::size_t> last_seen_in_;  ///< a line for each column
  std::vector<std::size_t> nested_in_;     ///< the first line with a list or object, or 0
};

}  // namespace

AddRows json_rows(TextParts& text, const ReadOptions& options, Table& table) {
  return [&, reader = JsonLinesReader(table), has_rows = false]() mutable {
    const std::string part = text.next();
    std::string_view rest = part;
    for (std::size_t number = text.first_line(); !rest.empty(); ++number) {
      if (const std::string_view line = trim(take_until(rest, '\n')); !line.empty()) reader.add(line, number);
    }
    has_rows = has_rows || !table.rows.empty();
    if (!has_rows && text.at_end()) throw InputError(table.name, 0, "is empty; write one object a line");
    if (!has_rows) return;
    const Columns columns(table, options);
    reader.require_plain(columns.text);
    if (options.labelled) reader.require_plain(columns.label);
  };
}

}  // namespace wortkern
