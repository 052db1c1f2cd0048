#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wortkern {

/// " (did you mean 'study'?)" with the name nearest to what was typed, or nothing if none is near.
std::string suggestion(std::string_view typed, const std::vector<std::string>& names);

}  // namespace wortkern
