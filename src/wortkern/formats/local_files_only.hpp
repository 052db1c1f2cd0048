#pragma once

#include <libxml/globals.h>
#include <libxml/xmlIO.h>

#include <string_view>

namespace wortkern {

/// While it lives, libxml2 opens nothing but local files on this thread, whatever a schema or stylesheet refers to.
class LocalFilesOnly {
 public:
  LocalFilesOnly() : before_(xmlParserInputBufferCreateFilenameDefault(open)) {}
  ~LocalFilesOnly() { xmlParserInputBufferCreateFilenameDefault(before_); }
  LocalFilesOnly(const LocalFilesOnly&) = delete;
  LocalFilesOnly& operator=(const LocalFilesOnly&) = delete;

 private:
  static xmlParserInputBuffer* open(const char* address, xmlCharEncoding encoding) {
    const std::string_view path = address;
    const bool is_remote = path.find("://") != std::string_view::npos && !path.starts_with("file://");
    return is_remote ? nullptr : __xmlParserInputBufferCreateFilename(address, encoding);
  }

  xmlParserInputBufferCreateFilenameFunc before_;
};

}  // namespace wortkern
