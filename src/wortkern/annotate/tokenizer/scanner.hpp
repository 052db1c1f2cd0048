#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "wortkern/annotate/tokenizer/model.hpp"
#include "wortkern/annotate/tokenizer/piece.hpp"

namespace wortkern::tokens {

/// Where the English clitic at the end of `word` starts: 2 for "don't". 0 if it has none.
std::size_t clitic_start(std::string_view word);

/// Cuts a text into pieces in one pass from left to right. All but white space ends up in a piece.
class Scanner {
 public:
  /// Replaces the content of `pieces`.
  static void scan(const TokenizerModel& model, std::string_view text, std::vector<Piece>& pieces);

 private:
  Scanner(const TokenizerModel& model, std::string_view text, std::vector<Piece>& pieces)
      : model_(model), lexicon_(model.lexicon), habits_(model.lessons.habits), text_(text), pieces_(pieces) {}

  // Each `take` makes pieces from `at_` on and moves it. Each `…_end` gives a position, or 0 for no match.
  void take_next();
  /// Does nothing if `end` is 0.
  bool take(std::size_t end, Kind kind);
  const Piece& previous() const;
  bool is_empirist() const { return model_.options.empirist; }
  Char char_after_spaces(std::size_t at) const;

  // words.cpp
  void take_word(std::size_t end);
  void take_plain_word(std::size_t end);
  std::size_t joint_end(std::size_t part, std::size_t end) const;
  std::size_t hyphen_end(std::size_t part, std::size_t end) const;
  std::size_t gender_ending_end(std::size_t end) const;
  std::size_t suffix_end(std::size_t end) const;
  std::size_t initials_end() const;
  std::size_t run_together_end(std::size_t end) const;
  bool precedes_pronoun(std::size_t end) const;
  bool is_abbreviation(std::size_t part, std::size_t dot) const;
  bool is_ratio_of_units(std::size_t part, std::size_t slash) const;
  bool is_name_at_sentence_end(std::string_view word, std::size_t dot) const;

  // numbers.cpp
  void take_number(std::size_t digits);
  bool take_date_in_parts();
  std::size_t number_end(std::size_t digits) const;
  std::size_t day_and_month_end() const;
  bool is_ordinal(std::size_t dot) const;

  // scanner.cpp
  void take_punctuation(Char first);
  std::size_t signed_word_end(Char first) const;
  std::size_t face_end() const;

  const TokenizerModel& model_;
  const Lexicon& lexicon_;
  const Habits& habits_;
  Text text_;
  std::vector<Piece>& pieces_;
  std::size_t at_ = 0;
  Gap gap_ = Gap::kParagraph;
  bool in_single_quotes_ = false;
  bool in_brackets_ = false;
};

}  // namespace wortkern::tokens
