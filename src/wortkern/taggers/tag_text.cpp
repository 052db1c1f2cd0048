#include "wortkern/taggers/tag_text.hpp"

#include <unicode/uchar.h>

#include "wortkern/base/threads.hpp"
#include "wortkern/base/unicode.hpp"

namespace wortkern {
namespace {

bool goes_on(char byte) { return (byte & 0xC0) == 0x80; }

}  // namespace

TagText TagText::some(const std::function<bool(std::size_t)>& is_wanted) const {
  TagText part{.hints = std::vector<std::vector<std::string_view>>(hints.size())};
  for (std::size_t s = 0; s < sentence_count(); ++s) {
    if (!is_wanted(s)) continue;
    for (std::size_t i = starts[s]; i < starts[s + 1]; ++i) {
      part.words.push_back(words[i]);
      part.tags.push_back(tags[i]);
      for (std::size_t h = 0; h < hints.size(); ++h) part.hints[h].push_back(hints[h][i]);
    }
    part.starts.push_back(part.words.size());
  }
  return part;
}

void TagText::for_each_sentence(const std::function<void(Range)>& visit) const {
  parallel_ranges(sentence_count(), 128, [&](std::size_t begin, std::size_t end) {
    for (std::size_t s = begin; s < end; ++s) visit(sentence(s));
  });
}

std::string word_shape(std::string_view word) {
  constexpr std::size_t kLongest = 6;
  std::string shape;
  for (const char32_t letter : to_code_points(word)) {
    const auto code = static_cast<UChar32>(letter);
    const char kind =
        u_isupper(code) != 0
            ? 'X'
            : (u_isalpha(code) != 0 ? 'x' : (u_isdigit(code) != 0 ? 'd' : (letter < 128 ? char(letter) : '?')));
    if (!shape.ends_with(kind) && shape.size() < kLongest) shape += kind;
  }
  return shape;
}

std::string_view first_letters(std::string_view word, std::size_t count) {
  std::size_t end = 0;
  for (; count > 0 && end < word.size(); --count) {
    while (++end < word.size() && goes_on(word[end])) {
    }
  }
  return word.substr(0, end);
}

std::string_view last_letters(std::string_view word, std::size_t count) {
  std::size_t begin = word.size();
  for (; count > 0 && begin > 0; --count) {
    while (--begin > 0 && goes_on(word[begin])) {
    }
  }
  return word.substr(begin);
}

}  // namespace wortkern
