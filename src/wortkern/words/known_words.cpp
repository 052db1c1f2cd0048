#include "wortkern/words/known_words.hpp"

#include <algorithm>

#include "wortkern/annotate/model.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/words/letters.hpp"

namespace wortkern {

KnownWords::KnownWords(const std::vector<std::string>& words, const std::string& language) {
  for (const std::string& word : words) listed_.insert(hash_letters(lower_letters(word)));
  if (AnnotationModel::is_built_in(language)) lemmas_ = AnnotationModel::built_in(language).lemmatizer;
}

std::uint8_t KnownWords::standing(std::u32string_view letters) const {
  std::string word;
  for (const char32_t letter : letters) append_utf8(word, letter);
  return 2 * lemmas_.standing(word) + (!listed_.empty() && listed_.contains(hash_letters(letters)) ? 1 : 0);
}

// A language guesser wants running text. Here, what counts is whether a language's words turn up at the ends of these.
std::string likeliest_language(std::span<const WordEntry> entries) {
  constexpr std::size_t kSample = 500;
  constexpr std::size_t kShortestTelling = 5;
  const std::size_t step = entries.size() / kSample + 1;
  std::string best;
  std::size_t most = entries.size() / step / 10;
  for (const char* language : {"de", "en"}) {
    const KnownWords known({}, language);
    std::size_t found = 0;
    for (std::size_t i = 0; i < entries.size(); i += step) {
      const std::u32string letters = lower_letters(entries[i].word);
      bool is_found = false;
      for (std::size_t size = kShortestTelling; size <= letters.size() && !is_found; ++size) {
        // Names, which have a lower standing, belong to every language.
        is_found = std::max(known.standing(letters.substr(0, size)),
                            known.standing(letters.substr(letters.size() - size))) >= 6;
      }
      found += is_found ? 1 : 0;
    }
    if (found > most) best = language;
    most = std::max(most, found);
  }
  return best;
}

}  // namespace wortkern
