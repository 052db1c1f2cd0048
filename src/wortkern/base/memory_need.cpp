#include "wortkern/base/memory_need.hpp"

#include <fmt/core.h>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"

namespace wortkern {

std::size_t size_option(std::string_view name, std::string_view value) {
  const std::size_t bytes = parse_bytes(value).value_or(0);
  if (bytes < 1024) throw UsageError(fmt::format("{} takes a size such as 500M or 4G, not '{}'", name, value));
  return bytes;
}

void require_memory(std::string_view source, std::string_view job, std::size_t needed, std::size_t allowed,
                    std::string_view remedy) {
  if (needed <= allowed) return;
  throw InputError(source, 0,
                   fmt::format("{} takes {} of memory or more, and {} may be used; {}, or allow more with --memory",
                               job, bytes_text(needed), bytes_text(allowed), remedy));
}

}  // namespace wortkern
