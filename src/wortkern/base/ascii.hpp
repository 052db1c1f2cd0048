#pragma once

namespace wortkern {

/// As `isspace` in the C locale.
inline bool is_ascii_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

}  // namespace wortkern
