// The scanner's rules for numbers, dates and ordinals.
#include <charconv>

#include "wortkern/annotate/tokenizer/scanner.hpp"

namespace wortkern::tokens {
namespace {

/// The end of a number of one or two digits from 1 to `most` that has `mark` after it, with the mark; or 0.
std::size_t field_end(const Text& text, std::size_t at, int most, char mark) {
  const std::string_view digits = text.slice(at, text.skip_digits(at));
  int value = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  const std::size_t end = at + digits.size();
  return digits.size() <= 2 && value >= 1 && value <= most && text[end] == mark ? end + 1 : 0;
}

}  // namespace

/// `digits` is where the first digit stands, after any sign.
void Scanner::take_number(std::size_t digits) {
  if (is_empirist() && take_date_in_parts()) return;
  const std::size_t end = number_end(digits);
  if (text_[end] == '.' && habits_.dots_ordinals && !text_.has(end, "..")) {
    const bool is_short = end == text_.skip_digits(at_) && end - at_ <= 3;
    if (take(day_and_month_end() == end + 1 || (is_short && is_ordinal(end)) ? end + 1 : 0, Kind::kOrdinal)) return;
  }
  if (model_.is_german && text_.has(end, ",-")) {
    take(text_.skip_repeats(end + 1), Kind::kNumber);
    return;
  }
  const std::size_t word = text_.skip_word(end);
  const std::string_view suffix = text_.slice(end, word);
  const bool is_noun = is_empirist() && suffix.size() > 3 && is_upper(suffix[0]) && is_lower(suffix[1]);
  const bool is_measure = is_noun || (word > end && lexicon_.has(suffix, kUnit) && text_[word] != '-');
  const bool is_range = word == end && !is_one_of(text_[end], "_'’") &&
                        !(text_.char_at(end).is_hyphen() && text_.char_at(end + 1).is_letter());
  if (is_measure || is_range) {
    take(end, Kind::kNumber);
  } else {
    take_word(word);
  }
}

std::size_t Scanner::number_end(std::size_t digits) const {
  std::size_t end = text_.skip_digits(digits);
  for (std::size_t group = end - digits, groups = 1;; ++groups) {
    const Char mark = text_.char_at(end);
    const std::size_t start = end + mark.size;
    const std::size_t next = text_.skip_digits(start);
    const std::size_t size = next - start;
    if (size == 0) return end;
    bool joins = mark.is_one_of(U".,:");
    if (mark.code == U',' && model_.is_english) joins = size == 3 || (size <= 2 && group <= 2);
    if (mark.code == U'/') joins = !is_empirist() || size <= 2 || (group == 4 && size == 4);  // "1/2", "2013/14"
    if (mark.is_one_of(U"'’\u202F\u2009") || (habits_.spaces_numbers && mark.is_one_of(U" \u00A0"))) {
      joins = group <= 3 && size == 3;
    }
    // Telephone numbers and dates, but not ranges.
    if (mark.code == U'-') {
      joins = groups > 1 ? text_[end - group - 1] == '-' || (group == 3 && size == 4)
                         : (text_[next] == '-' && is_digit(text_[next + 1])) ||
                               (model_.is_english && (group == 5 || group == 3 || group == 1) && size == 4);
    }
    if (!joins) return end;
    end = next;
    group = size;
  }
}

/// "30.09."
std::size_t Scanner::day_and_month_end() const {
  const std::size_t day = field_end(text_, at_, 31, '.');
  return day == 0 ? 0 : field_end(text_, day, 12, '.');
}

/// EmpiriST makes tokens of day, month and year: "30." "09." "2025", and "2025" "-09" "-30".
bool Scanner::take_date_in_parts() {
  if (const std::size_t month = day_and_month_end()) {
    const std::size_t year = text_.skip_digits(month);
    if (text_[year] == '.' && is_digit(text_[year + 1])) return false;
    return take(text_.skip_digits(at_) + 1, Kind::kOrdinal) && take(month, Kind::kOrdinal);
  }
  if (const std::size_t day = field_end(text_, at_, 31, '/')) {
    const std::size_t month = field_end(text_, day, 31, '/');
    return month != 0 && is_digit(text_[month]) && take(day, Kind::kNumber) && take(month, Kind::kNumber);
  }
  const std::size_t year = text_.skip_digits(at_);
  const std::size_t month = year == at_ + 4 && text_[year] == '-' ? field_end(text_, year + 1, 12, '-') : 0;
  return month != 0 && text_.skip_digits(month) == month + 2 && take(year, Kind::kNumber) &&
         take(month - 1, Kind::kNumber) && take(month + 2, Kind::kNumber);
}

/// Tells "im 3. Stock" from "auf Seite 3. Dort".
bool Scanner::is_ordinal(std::size_t dot) const {
  const Piece& before = previous();
  const Char next = char_after_spaces(dot + 1);
  if (before.has(kBeforeOrdinal) && next.size == 0) return text_[before.end - 1] == 'm';  // "am 3."
  if (next.size == 0) return before.kind == Kind::kNothing;
  if (before.key == word_key("um")) return false;  // a time of day
  if (next.is_lower() || next.is_one_of(U",;:/-–")) return true;
  if (text_[at_ - 1] == '(' && text_[dot + 1] == ')') return true;  // "das Tor (70.)"
  const bool numbers_item = before.kind == Kind::kNothing || before.kind == Kind::kStop ||
                            before.kind == Kind::kColon || (gap_ == Gap::kLine && at_ + 1 == dot);
  if (numbers_item) return true;
  std::size_t start = dot + 1;
  skip_gap(text_, start);
  const std::uint32_t traits = lexicon_.find(word_key(text_.slice(start, text_.skip_word(start)))).traits;
  if ((traits & kMonth) != 0) return true;
  if (before.has(kBeforeOrdinal)) return (traits & kFunctionWord) == 0 || text_[before.end - 1] == 'm';
  if ((traits & kCommon) != 0 || before.has(kBeforeCardinal) || !next.is_alphanumeric()) return false;
  // After a noun it counts or numbers, unless that is a genitive: "Mahlers 5. Sinfonie".
  const bool follows_noun = before.has_capital && !before.has(kCommon) && text_[before.end - 1] != 's';
  return !follows_noun;
}

}  // namespace wortkern::tokens
