#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace wortkern {

/// As --json prints it. File names need not be UTF-8.
template <class Json>
std::string json_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace wortkern
