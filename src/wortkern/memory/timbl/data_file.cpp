#include "wortkern/memory/timbl/data_file.hpp"

#include <fmt/core.h>

#include "wortkern/base/error.hpp"
#include "wortkern/base/memory_need.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/memory/answer.hpp"
#include "wortkern/memory/feature.hpp"

namespace wortkern {
namespace {

constexpr double kMaxOccurrences = 1e9;

}  // namespace

std::string read_bytes(const std::string& path) {
  std::string bytes = ByteSource::open(path).read_all();
  if (bytes.find('\0') != std::string::npos) throw InputError(path, 0, "it is binary or UTF-16; save it as UTF-8 text");
  if (bytes.starts_with(kByteOrderMark)) bytes.erase(0, kByteOrderMark.size());
  unify_line_ends(bytes);
  return bytes;
}

DataFile::DataFile(std::string path, DataFormat& format, LineEnding ending)
    : path_(std::move(path)), bytes_(read_bytes(path_)), format_(format), ending_(ending) {
  DataRow row;
  const std::string_view first = next_line();
  if (first.empty()) throw InputError(path_, 0, "it has no instances; write one on each line");
  if (!format_.layout) format_.layout = DataFormat::guess(without_ending(first, row));
  rewind();
  next(row);
  format_.feature_count = row.fields.size() - 1;
  if (format_.feature_count == 0 || format_.feature_count > kMaxFeatures) {
    throw InputError(path_, line_,
                     fmt::format("an instance needs 1 to {} features and a class; separate them by commas or "
                                 "blanks, or name the format with -F",
                                 with_commas(kMaxFeatures)));
  }
  if (format_.class_field > row.fields.size()) {
    throw UsageError(
        fmt::format("-T {} lies beyond the {} fields of {}", format_.class_field, row.fields.size(), path_));
  }
  format = format_;
  rewind();
}

void DataFile::rewind() { offset_ = line_ = 0; }

std::string_view DataFile::next_line() {
  while (offset_ < bytes_.size()) {
    std::string_view rest = std::string_view(bytes_).substr(offset_);
    std::string_view line = take_until(rest, '\n');
    offset_ += line.size() + 1;
    ++line_;
    // Files that were joined keep their byte order marks.
    if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
    const std::string_view stripped = strip(line);
    if (stripped.empty() || (format_.layout == DataLayout::kArff && (stripped[0] == '%' || stripped[0] == '@')))
      continue;
    return format_.layout == DataLayout::kCompact ? line.substr(0, line.find_last_not_of(" \t\r") + 1) : stripped;
  }
  return {};
}

std::string_view DataFile::without_ending(std::string_view line, DataRow& row) const {
  if (ending_ == LineEnding::kNothing) return line;
  const std::size_t blank = line.find_last_of(" \t");
  const double number = blank == std::string_view::npos ? -1 : feature_number(line.substr(blank + 1)).value_or(-1);
  if (ending_ == LineEnding::kOccurrences) {
    if (number < 1 || number > kMaxOccurrences || number != static_cast<std::uint32_t>(number)) {
      throw InputError(path_, line_, "the line must end in a blank and a count from 1 to 1,000,000,000");
    }
    row.count = static_cast<std::uint32_t>(number);
  } else if (number < 0) {
    throw InputError(path_, line_,
                     "the line must end in a blank and a weight of 0 or more; use -s1 if only training has them");
  } else if (ending_ == LineEnding::kExemplarWeight) {
    row.exemplar_weight = number < kDistanceEpsilon ? 1 : number;
  }
  return line.substr(0, line.find_last_not_of(" \t", blank) + 1);
}

bool DataFile::next(DataRow& row) {
  std::string_view line = next_line();
  if (line.empty()) return false;
  line = without_ending(line, row);
  try {
    format_.split(line, row.fields);
  } catch (const InputError& error) {
    throw InputError(path_, line_, error.what());
  }
  if (format_.feature_count != 0 && row.fields.size() != format_.feature_count + 1) {
    throw InputError(path_, line_,
                     fmt::format("this row has {}, not {}; mend it, or name the format with -F (it is read as {})",
                                 counted(row.fields.size() - 1, "feature"), format_.feature_count, format_.name()));
  }
  row.values = row.fields;
  const bool is_plain = line.find('\\') == std::string_view::npos &&
                        (format_.layout == DataLayout::kColumns ||
                         (line.find(' ') == std::string_view::npos && line.find('\t') == std::string_view::npos));
  if (is_plain || !format_.escapes()) return true;
  row.buffers.resize(row.fields.size());
  for (std::size_t i = 0; i < row.fields.size(); ++i) row.values[i] = escaped(row.fields[i], row.buffers[i]);
  return true;
}

void DataFile::read_into(Instances& instances, const std::vector<Metric>& metrics, std::size_t memory) {
  std::size_t most = instances.size();
  for (rewind(); !next_line().empty();) ++most;
  rewind();
  if (most * format_.feature_count > kMaxFeatureCells) {
    throw InputError(path_, 0, fmt::format("lines times features exceed {}; use fewer", with_commas(kMaxFeatureCells)));
  }
  require_memory(path_, "learning from " + counted(most, "line"),
                 bytes_.size() + most * (format_.feature_count + 1) * sizeof(Symbol), memory,
                 "use fewer lines or features");
  for (std::vector<Symbol>& column : instances.columns) column.reserve(most);
  DataRow row;
  while (next(row)) {
    for (std::size_t i = 0; i < metrics.size(); ++i) {
      if (metrics[i] == Metric::kIgnore) row.values[i] = {};
    }
    instances.add(std::span(row.values).first(metrics.size()), row.values.back(), row.count, row.exemplar_weight);
  }
  if (ending_ == LineEnding::kExemplarWeight) instances.exemplar_weights.resize(instances.size(), 1);
}

}  // namespace wortkern
