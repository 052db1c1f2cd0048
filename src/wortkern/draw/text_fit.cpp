#include "wortkern/draw/text_fit.hpp"

#include <algorithm>

#include "wortkern/base/unicode.hpp"

namespace wortkern {
namespace {

double width_in_ems(char32_t c) {
  constexpr std::u32string_view kNarrow = U" .,:;!|'()-fijlrtI";
  constexpr std::u32string_view kWide = U"mwMW%@…";
  constexpr char32_t kFirstEastAsian = 0x2E80;
  if (kNarrow.find(c) != std::u32string_view::npos) return 0.34;
  if (c >= kFirstEastAsian || kWide.find(c) != std::u32string_view::npos) return 1;
  return (c >= 'A' && c <= 'Z') || c > 0xFF ? 0.72 : 0.58;
}

}  // namespace

double text_width(std::string_view text, double font_size) {
  double ems = 0;
  for (const char32_t c : to_code_points(text)) ems += width_in_ems(c);
  return ems * font_size;
}

std::string shortened(std::string_view text, double font_size, double width) {
  if (text_width(text, font_size) <= width) return std::string(text);
  const std::u32string all = to_code_points(text);
  const auto fitting = [&](auto next, auto end, double share) {
    std::size_t count = 0;
    for (double room = share * (width / font_size - 1); next != end && width_in_ems(*next) <= room; ++next, ++count) {
      room -= width_in_ems(*next);
    }
    return count;
  };
  std::string result;
  for (const char32_t c : all.substr(0, fitting(all.begin(), all.end(), 0.65)) + U'…' +
                              all.substr(all.size() - fitting(all.rbegin(), all.rend(), 0.35))) {
    append_utf8(result, c);
  }
  return result;
}

std::vector<std::string> wrapped(std::string_view text, double font_size, double width) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::string word(text.substr(0, text.find(' ')));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    if (!lines.empty() && text_width(lines.back() + ' ' + word, font_size) <= width) {
      lines.back() += ' ' + word;
    } else {
      lines.push_back(word);
    }
  }
  return lines;
}

}  // namespace wortkern
