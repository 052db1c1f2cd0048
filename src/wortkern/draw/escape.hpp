#pragma once

#include <string>
#include <string_view>

namespace wortkern {

/// Safe as text or as a quoted attribute in HTML and XML. Characters that XML forbids become U+FFFD.
std::string escape(std::string_view text);

}  // namespace wortkern
