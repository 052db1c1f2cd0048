#pragma once

#include <string_view>

namespace wortkern {

std::string_view version();

}  // namespace wortkern
