#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace wortkern {

/// The user's data or files are at fault (exit status 1). The message names the cause and the remedy.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  /// Reads "file:line: message". Lines count from 1; 0 leaves the line out.
  InputError(std::string_view file, std::size_t line, std::string_view message);
};

/// An option or its value is at fault (exit status 2).
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What `errno` says, for a message.
std::string system_error_text();

}  // namespace wortkern
