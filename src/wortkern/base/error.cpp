#include "wortkern/base/error.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <system_error>

namespace wortkern {

InputError::InputError(std::string_view file, std::size_t line, std::string_view message)
    : std::runtime_error(line == 0 ? fmt::format("{}: {}", file, message)
                                   : fmt::format("{}:{}: {}", file, line, message)) {}

std::string system_error_text() { return std::generic_category().message(errno); }

}  // namespace wortkern
