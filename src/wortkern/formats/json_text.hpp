#pragma once

#include <nlohmann/json.hpp>
#include <string>

// JSON as wortkern writes it. Bytes that are not UTF-8, as in some file names, are replaced.
namespace wortkern {

template <class Json>
std::string json_on_one_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// As --json prints it.
template <class Json>
std::string json_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace wortkern
