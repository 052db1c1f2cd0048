#include "wortkern/memory/timbl/data_format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "wortkern/base/ascii.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

/// What TiMBL fills in for a feature that a Sparse line leaves out.
constexpr std::string_view kAbsent = "0.0000E-17";

void split_at(std::string_view line, char separator, std::vector<std::string_view>& fields) {
  std::size_t start = 0;
  for (std::size_t i = 0; i <= line.size(); ++i) {
    if (i < line.size() && line[i] != separator) continue;
    fields.push_back(strip(line.substr(start, i - start)));
    if (fields.back().empty())
      throw InputError(fmt::format("field {} is empty; fill in a mark such as _", fields.size()));
    start = i + 1;
  }
}

void split_columns(std::string_view line, std::vector<std::string_view>& fields) {
  for (std::size_t start = 0, i = 0; i <= line.size(); ++i) {
    if (i < line.size() && !is_ascii_space(line[i])) continue;
    if (i > start) fields.push_back(line.substr(start, i - start));
    start = i + 1;
  }
}

std::size_t feature_index(std::string_view text, std::size_t count) {
  const std::size_t number = parse_count(strip(text)).value_or(0);
  if (number == 0 || number > count) {
    throw InputError(fmt::format("'{:.40}' is no feature number from 1 to {}; mend it, or raise -N", text, count));
  }
  return number - 1;
}

void split_sparse(std::string_view line, std::size_t count, std::vector<std::string_view>& fields) {
  fields.assign(count, kAbsent);
  while (line.starts_with('(')) {
    line.remove_prefix(1);
    std::string_view pair = take_until(line, ')');
    const std::size_t index = feature_index(take_until(pair, ','), count);
    fields[index] = strip(pair);
    if (fields[index].empty()) throw InputError("a feature has no value; write (number,value)");
    line = strip(line);
  }
  fields.push_back(line);
}

void split_binary(std::string_view line, std::size_t count, std::vector<std::string_view>& fields) {
  fields.assign(count, "0");
  while (line.find(',') != std::string_view::npos) fields[feature_index(take_until(line, ','), count)] = "1";
  fields.push_back(strip(line));
}

}  // namespace

DataLayout DataFormat::guess(std::string_view line) {
  std::vector<std::string_view> columns;
  split_columns(line, columns);
  const auto commas = static_cast<std::size_t>(std::ranges::count(line, ','));
  return commas > 0 && commas + 1 >= columns.size() ? DataLayout::kC45 : DataLayout::kColumns;
}

std::string_view DataFormat::name() const {
  constexpr std::array kNames{"C4.5", "Columns", "Tabbed", "Compact", "ARFF", "Sparse", "Sparse Binary"};
  return kNames.at(static_cast<std::size_t>(*layout));
}

void DataFormat::split(std::string_view line, std::vector<std::string_view>& fields) const {
  fields.clear();
  const bool may_end_in_stop =
      layout != DataLayout::kColumns && layout != DataLayout::kTabbed && layout != DataLayout::kCompact;
  if (may_end_in_stop && line.ends_with('.')) line.remove_suffix(1);
  switch (*layout) {
    case DataLayout::kColumns:
      split_columns(line, fields);
      break;
    case DataLayout::kTabbed:
      split_at(line, '\t', fields);
      break;
    case DataLayout::kSparse:
      split_sparse(line, feature_count, fields);
      break;
    case DataLayout::kBinary:
      split_binary(line, feature_count, fields);
      break;
    case DataLayout::kCompact:
      if (line.size() % value_size != 0) {
        throw InputError(fmt::format("its {} bytes are no multiple of -l {}; pad the values", line.size(), value_size));
      }
      for (std::size_t i = 0; i < line.size(); i += value_size) fields.push_back(line.substr(i, value_size));
      break;
    default:
      split_at(line, ',', fields);
  }
  if (fields.empty() || fields.back().empty()) throw InputError("the class is missing; add it at the end");
  if (class_field > 0 && class_field <= fields.size()) {
    const auto field = fields.begin() + static_cast<std::ptrdiff_t>(class_field);
    std::rotate(field - 1, field, fields.end());
  }
}

std::string_view DataFormat::separator() const {
  if (layout == DataLayout::kCompact) return "";
  return layout == DataLayout::kColumns ? " " : (layout == DataLayout::kTabbed ? "\t" : ",");
}

void DataFormat::append(std::string& text, std::span<const std::string_view> features) const {
  for (std::size_t i = 0; i < features.size(); ++i) {
    if (layout == DataLayout::kSparse) {
      if (features[i] != kAbsent) text += fmt::format("({},{})", i + 1, features[i]);
    } else if (layout == DataLayout::kBinary) {
      if (features[i] == "1") text += fmt::format("{},", i + 1);
    } else {
      text.append(features[i]).append(separator());
    }
  }
}

std::string_view strip(std::string_view text) {
  while (!text.empty() && is_ascii_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_ascii_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view escaped(std::string_view value, std::string& buffer) {
  if (std::ranges::none_of(value, [](char byte) { return byte == ' ' || byte == '\t' || byte == '\\'; })) return value;
  buffer.clear();
  for (const char byte : value) {
    if (byte == ' ' || byte == '\t' || byte == '\\') buffer += '\\';
    buffer += byte == ' ' ? '_' : (byte == '\t' ? 't' : byte);
  }
  return buffer;
}

void append_unescaped(std::string& text, std::string_view value) {
  for (std::size_t i = 0; i < value.size(); ++i) {
    const bool is_escape = value[i] == '\\' && i + 1 < value.size();
    const char byte = value[is_escape ? ++i : i];
    text += is_escape && byte == '_' ? ' ' : (is_escape && byte == 't' ? '\t' : byte);
  }
}

}  // namespace wortkern
