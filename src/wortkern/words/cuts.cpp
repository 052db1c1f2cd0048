#include "wortkern/words/cuts.hpp"

#include <algorithm>
#include <map>

#include "wortkern/base/unicode.hpp"
#include "wortkern/words/letters.hpp"

namespace wortkern {

char32_t find_mark(std::span<const WordEntry> entries) {
  constexpr std::u32string_view kMarks = U"+-|·=/#_.*~:@‧";
  std::map<char32_t, std::ptrdiff_t> counts;
  for (const WordEntry& entry : entries) {
    const std::u32string word = to_code_points(entry.word);
    const std::u32string marked = entry.answer.empty() ? word : to_code_points(entry.answer);
    for (const char32_t mark : kMarks) {
      counts[mark] +=
          std::ranges::count(marked, mark) > (entry.answer.empty() ? 0 : std::ranges::count(word, mark)) ? 1 : 0;
    }
  }
  const auto best = std::ranges::max_element(counts, {}, [](const auto& pair) { return pair.second; });
  return best != counts.end() && best->second > 0 ? best->first : 0;
}

std::optional<Cuts> cuts_of(std::string_view word, std::string_view marked, char32_t mark) {
  const std::u32string letters = lower_letters(word);
  Cuts cuts;
  std::size_t done = 0;
  for (const char32_t letter : lower_letters(marked)) {
    if (done < letters.size() && letter == letters[done]) {
      ++done;
    } else if (letter == U' ') {
      continue;
    } else if (letter != mark) {
      return std::nullopt;
    } else if (done > 0 && done < letters.size() && (cuts.empty() || cuts.back() != done)) {
      cuts.push_back(done);
    }
  }
  return done == letters.size() ? std::optional(cuts) : std::nullopt;
}

std::string with_marks(std::string_view word, const Cuts& cuts, char32_t mark) {
  std::string marked;
  std::size_t done = 0;
  for (const char32_t letter : to_code_points(word)) {
    if (std::ranges::binary_search(cuts, done++)) append_utf8(marked, mark);
    append_utf8(marked, letter);
  }
  return marked;
}

void unmark(std::vector<WordEntry>& entries, char32_t mark) {
  for (WordEntry& entry : entries) {
    const bool is_spaced = entry.word.find(" + ") != std::string::npos;
    entry.answer = std::move(entry.word);
    entry.word.clear();
    for (const char32_t letter : to_code_points(entry.answer)) {
      if (letter != mark && !(is_spaced && letter == U' ')) append_utf8(entry.word, letter);
    }
  }
  std::erase_if(entries, [](const WordEntry& entry) { return entry.word.empty(); });
}

}  // namespace wortkern
