#pragma once

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>

#include "wortkern/base/error.hpp"

namespace wortkern {

/// The system would not read or write a file. It keeps the cause, for interfaces that have error types for these.
class FileError : public InputError {
 public:
  /// Reads "file: failure: cause". The cause is by default that in `errno`.
  FileError(std::string_view file, std::string_view failure, std::error_code cause = {errno, std::generic_category()})
      : InputError(file, 0, std::string(failure) + ": " + cause.message()), cause_(cause), file_size_(file.size()) {}

  std::error_code cause() const { return cause_; }
  std::string_view file() const { return std::string_view(what()).substr(0, file_size_); }

 private:
  std::error_code cause_;
  std::size_t file_size_;
};

}  // namespace wortkern
