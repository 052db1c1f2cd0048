#pragma once

#include <filesystem>
#include <vector>

#include "wortkern/ingest/anonymizer.hpp"

namespace wortkern {

/// Who has which code, and what to review: a TSV file that only its owner can read.
class KeyFile {
 public:
  /// Reads the codes of an earlier run, if the file exists.
  explicit KeyFile(std::filesystem::path path);

  /// A person keeps the code of the list, else that of the earlier run, and else gets one that nobody has had.
  void give_codes(std::vector<Person>& people);
  void write(const Anonymized& result) const;

 private:
  std::filesystem::path path_;
  std::vector<KeyRow> people_;
};

}  // namespace wortkern
