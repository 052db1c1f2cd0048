#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// "1" for "1.0" or "1,00". "1.10" may be a section and "1.000" a thousand, so they stay.
std::string_view without_zero_fraction(std::string_view text);

/// Equal for two spellings of one label: in another case or spacing, or as 1 and 1.0.
std::string label_key(std::string_view label);

/// Numbers labels from 0, across corpora that may spell them in another case.
class Classes {
 public:
  /// Each document's class. Labels that are new get the next numbers, in sorted order.
  std::vector<std::uint32_t> number(const Corpus& corpus);

  const std::vector<std::string>& names() const { return names_; }

 private:
  std::vector<std::string> names_;
  std::unordered_map<std::string, std::uint32_t> number_of_key_;
};

}  // namespace wortkern
