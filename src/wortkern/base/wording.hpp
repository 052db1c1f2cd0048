#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// Pieces of English for messages and reports.
namespace wortkern {

/// "12,345"
std::string with_commas(std::size_t number);

/// "1 text", "1,200 texts". `plural` is for nouns that do not just add an s.
std::string counted(std::size_t number, std::string_view noun, std::string_view plural = {});

/// "a, b and c"; past `most` items, "a, b and 7 more".
std::string listed(const std::vector<std::string>& items, std::size_t most = 20);

/// "93.1%" for 0.931.
std::string percent(double share);

}  // namespace wortkern
