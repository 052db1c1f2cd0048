#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace wortkern {

/// The nearest end of a word at or after the byte `at`; in a very long word, of a character.
std::size_t cut_near(std::string_view text, std::size_t at);

/// With a space for each tab and line break, so that all bytes keep their place.
std::string on_one_line(std::string_view text);

/// The start of a text on one line, cut with an ellipsis near the byte `size`.
std::string excerpt(std::string_view text, std::size_t size);

}  // namespace wortkern
