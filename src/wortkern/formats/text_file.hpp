#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "wortkern/formats/byte_source.hpp"

namespace wortkern {

/// The whole file, unpacked and decoded: valid UTF-8 with LF line ends and no byte order mark.
/// An empty `encoding` is UTF-8. Throws InputError, or UsageError for an unknown encoding.
std::string read_text(const std::filesystem::path& path, const std::string& encoding = {});
std::string read_text(ByteSource source, const std::string& encoding = {});

/// Turns CRLF into LF, and CR too if the first line ends with one.
void unify_line_ends(std::string& text);

/// Removes the piece up to the first `separator` from `rest`, with the separator, and returns the piece.
inline std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view piece = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(rest.size(), piece.size() + 1));
  return piece;
}

}  // namespace wortkern
