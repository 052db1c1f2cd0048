#include "wortkern/base/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "wortkern/base/unicode.hpp"

namespace wortkern {
namespace {

template <class T>
std::optional<T> parse_whole(std::string_view text) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace

std::optional<std::size_t> parse_count(std::string_view text) { return parse_whole<std::size_t>(text); }

std::optional<double> parse_number(std::string_view text) {
  const auto number = parse_whole<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<double> parse_number_with_comma(std::string_view text) {
  std::string plain(text.substr(text.starts_with('+') ? 1 : 0));
  if (const std::string_view minus = "−"; plain.starts_with(minus)) plain.replace(0, minus.size(), "-");
  std::ranges::replace(plain, ',', '.');
  return parse_number(plain);
}

std::size_t find_doubtful_comma(std::span<const std::string_view> numbers) {
  const auto has_comma = [](std::string_view text) { return text.find(',') != std::string_view::npos; };
  const auto is_decimal = [&](std::string_view text) {
    return has_comma(text) && (text.starts_with('0') || text.starts_with("-0") || text.rfind(',') + 4 != text.size());
  };
  return std::ranges::any_of(numbers, is_decimal) ? numbers.size()
                                                  : std::ranges::find_if(numbers, has_comma) - numbers.begin();
}

std::optional<std::size_t> parse_bytes(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto number = parse_number(text.substr(0, digits));
  const std::string unit = loose_key(text.substr(digits));
  double scale = 1;
  for (const std::string prefix : {"", "k", "m", "g", "t"}) {
    const bool matches = unit == prefix || unit == prefix + "b" || unit == prefix + "ib";
    if (number && matches) return static_cast<std::size_t>(std::min(*number * scale, 0x1p62));
    scale *= 1024;
  }
  return std::nullopt;
}

std::string bytes_text(std::size_t bytes) {
  const double megabytes = static_cast<double>(bytes) / 0x1p20;
  return megabytes < 1024 ? fmt::format("{:.0f} MB", std::ceil(megabytes)) : fmt::format("{:.1f} GB", megabytes / 1024);
}

}  // namespace wortkern
