#include "wortkern/annotate/tokenizer/model.hpp"

#include <algorithm>
#include <utility>

#include "wortkern/annotate/tokenizer/word_lists.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {

TokenizerModel::TokenizerModel(tokens::Lessons learned, TokenizerOptions chosen)
    : lessons(std::move(learned)),
      options(std::move(chosen)),
      is_german(lessons.language == "de"),
      is_english(lessons.language == "en"),
      contractions(lessons.contractions) {
  for (const tokens::Entry& entry : lessons.entries) lexicon.add(entry);
  for (const tokens::WordList& list : tokens::word_lists()) {
    if (!list.language.empty() && list.language != lessons.language) continue;
    for (std::string_view rest = list.words; !rest.empty();) {
      std::string word(take_until(rest, ' '));
      std::uint32_t contraction = 0;
      if (word.find('+') != std::string::npos) {
        std::vector<std::string>& parts = contractions.emplace_back();
        for (std::string_view tail = word; !tail.empty();) parts.emplace_back(take_until(tail, '+'));
        std::erase(word, '+');
        contraction = static_cast<std::uint32_t>(contractions.size());
      }
      lexicon.add({tokens::word_key(word), list.traits, contraction});
    }
  }
  for (const std::string& line : options.abbreviations) {
    // Each part of "a. a. O." is a token.
    for (std::string_view rest = line; !rest.empty();) {
      std::string_view word = trim(take_until(rest, ' '));
      if (word.ends_with('.')) word.remove_suffix(1);
      if (!word.empty()) lexicon.add({tokens::word_key(word), tokens::kAbbreviation});
    }
  }
  for (std::string& emoticon : options.emoticons) emoticon = std::string(trim(emoticon));
  std::erase(options.emoticons, "");
  std::ranges::sort(options.emoticons);
}

}  // namespace wortkern
