#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "wortkern/annotate/lemmas/lemmatizer.hpp"
#include "wortkern/words/word_list.hpp"

namespace wortkern {

/// Words that may be parts of others: the user's list, and the lemmas of a built-in language.
class KnownWords {
 public:
  /// `language` may be empty, or one without a model.
  KnownWords(const std::vector<std::string>& words, const std::string& language);

  /// Below 32; 0 for a word that is not known. `letters` are in lower case.
  std::uint8_t standing(std::u32string_view letters) const;

 private:
  std::unordered_set<std::uint64_t> listed_;
  Lemmatizer lemmas_;
};

/// The built-in language that knows clearly most of the parts and words of a list; empty if none does.
std::string likeliest_language(std::span<const WordEntry> entries);

}  // namespace wortkern
