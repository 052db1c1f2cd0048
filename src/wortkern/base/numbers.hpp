#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// Each parser takes the whole text or nothing, whatever the locale.
namespace wortkern {

std::optional<std::size_t> parse_count(std::string_view text);

/// A finite number, with a decimal point.
std::optional<double> parse_number(std::string_view text);

/// The same, with a point or a comma, and with or without a plus.
std::optional<double> parse_number_with_comma(std::string_view text);

/// The first of these numbers with a comma, if every comma could mark thousands too; else their count.
std::size_t find_doubtful_comma(std::span<const std::string_view> numbers);
inline constexpr std::string_view kDoubtfulComma =
    "has a comma that may mark thousands or decimals; remove it, or write a point";

/// Bytes, from "512M" or "1.5 GB"; the units are powers of 1024.
std::optional<std::size_t> parse_bytes(std::string_view text);

/// "1.5 GB", in the units of `parse_bytes`.
std::string bytes_text(std::size_t bytes);

}  // namespace wortkern
