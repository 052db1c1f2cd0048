#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

struct ReadOptions {
  std::string format;    ///< --from; empty picks by extension
  std::string encoding;  ///< --encoding; empty is UTF-8
  std::string text_column;
  std::string label_column;
  std::string group_column;
  std::string sheet;
  std::vector<std::string> where;  ///< conditions such as "genre=news" that all must hold
  /// If set, a label column must exist, and rows without text or label are left out and named in the notes.
  /// Otherwise every row stays, so that results line up with the input.
  bool labelled = false;
};

/// Reads any CORPUS. Throws InputError, or UsageError for a bad option.
Corpus read_corpus(const std::filesystem::path& path, const ReadOptions& options = {});

}  // namespace wortkern
