#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <map>
#include <string>

namespace wortkern {

using Files = std::map<std::string, std::string>;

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
