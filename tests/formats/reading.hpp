#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <gmock/gmock.h>

#include <map>
#include <string>
#include <vector>

#include "support/scratch_folder.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/formats/read_corpus.hpp"

namespace wortkern {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using Strings = std::vector<std::string>;
using Files = std::map<std::string, std::string>;

inline Corpus read_as(const std::string& name, std::string_view bytes,
                      const ReadOptions& options = {.labelled = true}) {
  return read_corpus(ScratchFolder().write(name, bytes), options);
}

/// The message of the InputError, or "no error".
inline std::string error_of(const std::string& name, std::string_view bytes,
                            const ReadOptions& options = {.labelled = true}) {
  try {
    read_as(name, bytes, options);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

/// "label:text" for each document.
inline Strings rows(const Corpus& corpus) {
  Strings result;
  for (const Document& document : corpus.documents) result.push_back(document.label + ":" + document.text);
  return result;
}

/// A zip archive, or with ARCHIVE_FORMAT_RAW one compressed file.
inline std::string pack(const Files& files, int format = ARCHIVE_FORMAT_ZIP, int filter = ARCHIVE_FILTER_NONE) {
  std::string bytes(65'536, '\0');
  std::size_t size = 0;
  archive* writer = archive_write_new();
  archive_write_set_format(writer, format);
  archive_write_add_filter(writer, filter);
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &size);
  for (const auto& [name, content] : files) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_write_header(writer, entry);
    archive_write_data(writer, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes.substr(0, size);
}

}  // namespace wortkern
