#pragma once

#include <string_view>

namespace wortkern {

/// Without function tags and indices: "NP" for "NP-SBJ-1" or "NP=2".
inline std::string_view bare_category(std::string_view label) {
  return label.starts_with('-') ? label : label.substr(0, label.find_first_of("-=", 1));
}

}  // namespace wortkern
