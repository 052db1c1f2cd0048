#pragma once

#include <string>
#include <string_view>

namespace wortkern {

/// What `read_text` makes of these bytes. `name` is for messages.
std::string decode_text(std::string bytes, const std::string& encoding, std::string_view name);

}  // namespace wortkern
