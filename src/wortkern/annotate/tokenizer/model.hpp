#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "wortkern/annotate/tokenizer/judge.hpp"
#include "wortkern/annotate/tokenizer/lexicon.hpp"
#include "wortkern/annotate/tokenizer/tokenizer.hpp"

namespace wortkern {
namespace tokens {

/// How a language's treebanks write what others write differently.
struct Habits {
  std::uint8_t splits_hyphens = 0;
  std::uint8_t dots_ordinals = 0;   ///< "3." for "third"
  std::uint8_t spaces_numbers = 0;  ///< "10 000"
};

/// What training finds and a model file holds.
struct Lessons {
  std::string language;
  Habits habits;
  std::vector<Entry> entries;
  std::vector<std::vector<std::string>> contractions;  ///< the words of each
  Judge judge;
};

}  // namespace tokens

/// The lessons joined with the language's word lists and the user's options.
struct TokenizerModel {
  explicit TokenizerModel(tokens::Lessons learned, TokenizerOptions chosen = {});

  tokens::Lessons lessons;
  TokenizerOptions options;  ///< with the emoticons sorted
  bool is_german = false;
  bool is_english = false;
  tokens::Lexicon lexicon;
  std::vector<std::vector<std::string>> contractions;
};

}  // namespace wortkern
