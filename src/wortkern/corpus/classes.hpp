#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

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
