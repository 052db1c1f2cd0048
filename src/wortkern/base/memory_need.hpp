#pragma once

#include <cstddef>
#include <string_view>

namespace wortkern {

/// The bytes that an option such as --memory names. Throws UsageError.
std::size_t size_option(std::string_view name, std::string_view value);

/// Throws InputError if a `job`, such as "learning from 9 texts", needs more bytes than are allowed. The `remedy` names
/// what makes it smaller.
void require_memory(std::string_view source, std::string_view job, std::size_t needed, std::size_t allowed,
                    std::string_view remedy = "take a part with --sample N");

}  // namespace wortkern
