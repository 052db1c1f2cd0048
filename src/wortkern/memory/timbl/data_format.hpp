#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wortkern {

enum class DataLayout : std::uint8_t { kC45, kColumns, kTabbed, kCompact, kArff, kSparse, kBinary };

/// How a line of a data file holds an instance.
struct DataFormat {
  /// Commas or columns, whichever the line has more of.
  static DataLayout guess(std::string_view line);

  std::string_view name() const;
  /// Whether its values are kept `escaped`.
  bool escapes() const {
    return layout != DataLayout::kCompact && layout != DataLayout::kSparse && layout != DataLayout::kBinary;
  }
  /// What the output has between two fields.
  std::string_view separator() const;
  /// Cuts a line into its features and, last, its class. Throws InputError without a place.
  void split(std::string_view line, std::vector<std::string_view>& fields) const;
  /// Appends the features as the output shows them, each with its separator.
  void append(std::string& text, std::span<const std::string_view> features) const;

  std::optional<DataLayout> layout;
  /// Of a value in the Compact layout, in bytes.
  std::size_t value_size = 0;
  /// For Sparse and Binary; else 0 until a file has shown it.
  std::size_t feature_count = 0;
  /// The field with the class, from 1; 0 is the last.
  std::size_t class_field = 0;
};

/// Without ASCII white space at either end. The files may be in any encoding that extends ASCII.
std::string_view strip(std::string_view text);

/// A value as TiMBL keeps it, with blanks, tabs and backslashes escaped. The result may point into `buffer`.
std::string_view escaped(std::string_view value, std::string& buffer);

void append_unescaped(std::string& text, std::string_view value);

}  // namespace wortkern
