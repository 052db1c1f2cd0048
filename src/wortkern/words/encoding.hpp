#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wortkern {

/// How a word becomes a fixed number of features.
struct Encoding {
  enum class Kind : std::uint8_t { kLeft, kRight, kInterlaced, kAffixes };

  Kind kind = Kind::kInterlaced;
  std::size_t size = 7;  ///< letters, from each end that it reads

  /// An empty string stands for a letter that the word lacks.
  std::vector<std::string> features(std::string_view word) const;
  std::vector<std::string> feature_names() const;
};

/// Reads "right" or "right:5". Throws UsageError.
Encoding parse_encoding(std::string_view text);
std::string to_string(Encoding encoding);

}  // namespace wortkern
