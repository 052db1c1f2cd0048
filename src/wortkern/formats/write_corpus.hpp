#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/formats/read_corpus.hpp"

namespace wortkern {

/// The name of the format that --to (`format`) or else the extension asks for; "conllu" for standard output.
/// Throws UsageError if it cannot be written.
std::string_view output_format(const std::filesystem::path& path, const std::string& format = {});

/// How a corpus is best read for that format.
Rows rows_for_writing(const std::filesystem::path& path, const std::string& format);

/// Returns what the format could not hold, one whole sentence each.
std::vector<std::string> write_corpus(const Corpus& corpus, const std::filesystem::path& path,
                                      const std::string& format = {});

struct ConvertOptions {
  ReadOptions reading;
  std::string format;  ///< --to
  std::string label;   ///< --set-label
};

/// From any CORPUS to any format; from CoNLL-U to CoNLL-U in constant memory. Returns the notes and the losses.
std::vector<std::string> convert_corpus(const std::filesystem::path& from, const std::filesystem::path& to,
                                        ConvertOptions options);

}  // namespace wortkern
