#include "wortkern/study/patterns/examples.hpp"

#include <algorithm>
#include <string_view>

#include "wortkern/base/unicode.hpp"
#include "wortkern/corpus/excerpt.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kContext = 50;
constexpr std::size_t kLongest = 240;

}  // namespace

Example make_example(const Document& document, std::vector<Span> marks) {
  const std::string_view text = document.text;
  std::erase_if(marks, [](Span mark) { return mark.empty(); });
  std::ranges::sort(marks, {}, &Span::begin);
  const std::size_t first = marks.empty() ? 0 : marks.front().begin;
  const std::size_t last = marks.empty() ? kLongest : std::ranges::max(marks, {}, &Span::end).end;
  const std::size_t begin = first > kContext ? cut_near(text, first - kContext) : 0;
  const std::size_t end = cut_near(text, std::min(last + kContext * 2 / 3, begin + kLongest));

  Example example{document.id, begin > 0 ? "…" : ""};
  const auto shift = static_cast<std::uint32_t>(example.text.size() - begin);
  example.text += on_one_line(text.substr(begin, end - begin));
  for (const Span mark : marks) {
    if (mark.begin >= end) break;
    const Span moved{mark.begin + shift, std::min<std::uint32_t>(mark.end, end) + shift};
    const std::uint32_t marked = example.marks.empty() ? 0 : example.marks.back().end;
    if (marked > 0 &&
        (moved.begin <= marked || trim(std::string_view(example.text).substr(marked, moved.begin - marked)).empty())) {
      example.marks.back().end = std::max(marked, moved.end);
    } else {
      example.marks.push_back(moved);
    }
  }
  if (end < text.size()) example.text += " …";
  return example;
}

}  // namespace wortkern
