#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/memory/instances.hpp"
#include "wortkern/memory/memory_options.hpp"
#include "wortkern/memory/timbl/data_format.hpp"

namespace wortkern {

inline constexpr std::size_t kMaxFeatures = 20'000;
/// Instances times features.
inline constexpr std::size_t kMaxFeatureCells = 250'000'000;

/// The bytes of a file, unpacked, with LF line ends and no byte order mark. As in TiMBL, they are not decoded.
std::string read_bytes(const std::string& path);

/// What follows the class, after white space.
enum class LineEnding : std::uint8_t { kNothing, kExemplarWeight, kIgnoredWeight, kOccurrences };

struct DataRow {
  /// The features and then the class: as written, and escaped.
  std::vector<std::string_view> fields;
  std::vector<std::string_view> values;
  std::uint32_t count = 1;
  double exemplar_weight = 1;
  /// What escaped values point into.
  std::deque<std::string> buffers;
};

/// A file of instances, read row by row. Errors name the line.
class DataFile {
 public:
  /// Completes `format` from the first row.
  DataFile(std::string path, DataFormat& format, LineEnding ending);

  const std::string& path() const { return path_; }
  bool next(DataRow& row);
  /// Adds all rows that are left. `metrics` says which features to leave empty.
  void read_into(Instances& instances, const std::vector<Metric>& metrics, std::size_t memory);
  void rewind();

 private:
  std::string_view next_line();
  std::string_view without_ending(std::string_view line, DataRow& row) const;

  std::string path_;
  std::string bytes_;
  DataFormat format_;
  LineEnding ending_;
  std::size_t offset_ = 0;
  std::size_t line_ = 0;
};

}  // namespace wortkern
