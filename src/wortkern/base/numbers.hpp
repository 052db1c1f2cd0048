#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// Each parser takes the whole text or nothing, whatever the locale.
namespace wortkern {

std::optional<std::size_t> parse_count(std::string_view text);

/// A finite number, with a decimal point.
std::optional<double> parse_number(std::string_view text);

/// Bytes, from "512M" or "1.5 GB"; the units are powers of 1024.
std::optional<std::size_t> parse_bytes(std::string_view text);

/// "1.5 GB", in the units of `parse_bytes`.
std::string bytes_text(std::size_t bytes);

}  // namespace wortkern
