#include "wortkern/corpus/excerpt.hpp"

#include <algorithm>

namespace wortkern {
namespace {

bool is_gap(char byte) { return byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r'; }

}  // namespace

std::size_t cut_near(std::string_view text, std::size_t at) {
  constexpr std::size_t kLongestWord = 20;
  if (at >= text.size()) return text.size();
  for (std::size_t end = at; end < at + kLongestWord; ++end) {
    if (end == text.size() || is_gap(text[end])) return end;
  }
  while ((text[at] & 0xC0) == 0x80) ++at;
  return at;
}

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, is_gap, ' ');
  return line;
}

std::string excerpt(std::string_view text, std::size_t size) {
  const std::size_t end = cut_near(text, size);
  return on_one_line(text.substr(0, end)) + (end < text.size() ? "…" : "");
}

}  // namespace wortkern
