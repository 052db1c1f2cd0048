// The scanner's rules for words: what joins their parts, and which dots belong to them.
#include <algorithm>
#include <array>

#include "wortkern/annotate/tokenizer/patterns.hpp"
#include "wortkern/annotate/tokenizer/scanner.hpp"

namespace wortkern::tokens {
namespace {

bool is_roman_numeral(std::string_view word) {
  return word.size() <= 5 && word.find_first_not_of("IVX") == std::string_view::npos;
}

/// German cuts adjectives and nouns short inside their suffix: "schriftl.", "Bahnhofstr.".
bool has_clipped_suffix(std::string_view word) {
  const std::size_t size = word.size();
  if (size < 5 || !is_lower(word[size - 2])) return false;
  return word.ends_with("str") || (word.back() == 'l' && is_one_of(word[size - 2], "tfdgnmcv")) ||
         word.ends_with("chl");
}

}  // namespace

std::size_t clitic_start(std::string_view word) {
  const Text text(word);
  std::size_t letters = word.size();
  while (letters > 0 && word.size() - letters < 3 && text.char_at(letters - 1).code < 0x80 &&
         text.char_at(letters - 1).is_letter()) {
    --letters;
  }
  const Char mark = text.char_before(letters);
  const std::size_t start = letters - mark.size;
  if (!mark.is_apostrophe() || start == 0) return 0;
  std::string ending(word.substr(letters));
  for (char& letter : ending) letter |= 0x20;
  const bool is_plural = is_digit(word[start - 1]);  // "1960's"
  if (ending == "t") return is_one_of(word[start - 1], "nN") ? start - 1 : 0;
  if (ending.empty()) return is_one_of(word[start - 1], "sS") ? start : 0;
  constexpr std::array<std::string_view, 6> kClitics{"s", "m", "d", "re", "ve", "ll"};
  return !is_plural && std::ranges::count(kClitics, ending) != 0 ? start : 0;
}

/// `end` is that of its first run of letters and digits.
void Scanner::take_word(std::size_t end) {
  if (const std::size_t first = is_empirist() ? run_together_end(end) : 0) return take_plain_word(first);
  if (text_[end] == ' ') return take_plain_word(end);
  if (text_[end] == '.' && take(initials_end(), Kind::kAbbreviated)) return;
  std::size_t part = at_;
  bool has_apostrophe = false;
  for (;;) {
    const Char joint = text_.char_at(end);
    if (joint.is_apostrophe() && part == at_ && lexicon_.has(text_.slice(at_, end + joint.size), kElision)) {
      return take_plain_word(end + joint.size);
    }
    if (joint.is_apostrophe() && part == at_ && precedes_pronoun(end)) return take_plain_word(end);
    has_apostrophe = has_apostrophe || joint.is_apostrophe();
    const std::size_t next = joint_end(part, end);
    if (next == 0) break;
    part = next;
    end = text_.skip_word(next);
  }
  // In "etc.." the first dot is the abbreviation's.
  if (text_[end] == '.' &&
      (text_[end + 1] != '.' || (text_[end + 2] != '.' && lexicon_.has(text_.slice(at_, end), kAbbreviation)))) {
    const bool is_numeral = habits_.dots_ordinals && is_roman_numeral(text_.slice(at_, end));
    if (take(is_numeral || is_abbreviation(part, end) ? end + 1 : 0, Kind::kAbbreviated)) return;
  }
  take_plain_word(std::max(end, suffix_end(end)));
  Piece& word = pieces_.back();
  word.has_clitic = has_apostrophe && model_.is_english && clitic_start(text_.slice(word.begin, word.end)) != 0;
}

void Scanner::take_plain_word(std::size_t end) {
  const Char first = text_.char_at(at_);
  if (first.is_upper()) {
    take(end, text_.char_at(at_ + first.size).is_upper() ? Kind::kCapitals : Kind::kCapitalized);
  } else {
    take(end, first.is_lower() ? Kind::kLower : first.is_letter() ? Kind::kCaseless : Kind::kNumber);
  }
}

/// TIGER parts "gibt's" and "auf'm", but not "Anna's".
bool Scanner::precedes_pronoun(std::size_t end) const {
  if (!model_.is_german || is_empirist()) return false;
  const std::size_t last = text_.skip_word(end + text_.char_at(end).size);
  return lexicon_.has(text_.slice(end, last), kEnclitic) && !text_.char_at(last).is_apostrophe() &&
         (text_.char_at(at_).is_lower() || lexicon_.has(text_.slice(at_, end), kCommon));
}

/// Where the word goes on, if what follows its part from `part` to `end` joins it to another.
std::size_t Scanner::joint_end(std::size_t part, std::size_t end) const {
  const Char joint = text_.char_at(end);
  if (joint.is_space()) return 0;
  if (joint.is_hyphen()) return hyphen_end(part, end);
  if (const std::size_t ending = model_.is_german ? gender_ending_end(end) : 0) return ending;
  const std::size_t start = end + joint.size;
  const Char next = text_.char_at(start);
  if (joint.code == U'.' && next.is_hyphen() && text_.char_at(start + next.size).is_letter()) {
    return habits_.splits_hyphens ? 0 : start + next.size;  // "Dipl.-Ing."
  }
  if (!next.is_alphanumeric()) return 0;
  if (joint.is_apostrophe()) return start;
  bool joins = false;
  switch (joint.code) {
    case U'_':
    case U'·':
      return start;
    case U'&':
      joins = end - part <= 2 && text_.skip_word(start) - start <= 2;
      break;
    case U'^':
      joins = is_digit(text_[start]);
      break;
    case U'*':
      joins = model_.is_english && next.is_lower();
      break;
    case U'/':
      joins = model_.is_english ? end - part == 1 && next.is_lower() && text_.skip_word(start) - start == 1
                                : is_ratio_of_units(part, end);
      break;
    case U'.':
      joins = is_digit(text_[end - 1])
                  ? is_digit(text_[start])
                  : model_.is_german && next.is_lower() && end - part > 2 &&
                        lexicon_.has(text_.slice(part, end), kAbbreviation) && text_[text_.skip_word(start)] != '.';
      break;
    default:
      break;
  }
  return joins ? start : 0;
}

/// "km/h", "mg/l".
bool Scanner::is_ratio_of_units(std::size_t part, std::size_t slash) const {
  const std::string_view below = text_.slice(slash + 1, text_.skip_word(slash + 1));
  return is_lower(text_[slash + 1]) && (below == "s" || lexicon_.has(below, kUnit)) &&
         lexicon_.has(text_.slice(part, slash), kUnit);
}

std::size_t Scanner::hyphen_end(std::size_t part, std::size_t end) const {
  const std::size_t start = end + text_.char_at(end).size;
  if (!text_.char_at(start).is_alphanumeric()) return 0;
  if (habits_.splits_hyphens) {
    const bool is_code = is_digit(text_[end - 1]) && is_digit(text_[start]);
    return is_code || (part == at_ && lexicon_.has(text_.slice(part, end), kPrefix)) ? start : 0;
  }
  const std::size_t next = text_.skip_word(start);
  const bool is_enclitic = lexicon_.has(text_.slice(end, next), kEnclitic) ||
                           (text_[next] == '-' && lexicon_.has(text_.slice(end, text_.skip_word(next + 1)), kEnclitic));
  return is_enclitic ? 0 : start;
}

/// "Pilot:in", "Gärtner*innen", "Lehrer/-in", "Leser(innen)".
std::size_t Scanner::gender_ending_end(std::size_t end) const {
  if (!is_one_of(text_[end], ":*/(") || !text_.char_before(end).is_letter()) return 0;
  const std::size_t start = end + (text_[end + 1] == '-' ? 2 : 1);
  const std::size_t last = text_.skip_word(start);
  const std::string_view ending = text_.slice(start, last);
  if (!ending.starts_with("innen") && !lexicon_.has(ending, kGenderEnding)) return 0;
  // Neither "Frankfurt(M)" nor "m/s" nor "sagte:er".
  const bool is_short = !is_one_of(ending[0], "iI");
  if (is_short && is_upper(ending[0])) return 0;
  if (text_[end] == '(') return text_[last] == ')' ? last + 1 : 0;
  return is_short && (end - at_ < 3 || (ending.size() > 1 && text_[end] != '*')) ? 0 : last;
}

/// Marks that a word takes along: "Ein- und Ausgang", "hab'", "C++".
std::size_t Scanner::suffix_end(std::size_t end) const {
  const Char mark = text_.char_at(end);
  const Char next = text_.char_at(end + mark.size);
  if (mark.is_hyphen()) {
    // The languages that leave out the common part of compounds are much the same as those that dot ordinals.
    return habits_.dots_ordinals && (next.is_space() || next.is_one_of(U",/()")) ? end + mark.size : 0;
  }
  if (mark.is_one_of(U"'’")) {
    if (in_single_quotes_ || next.code == mark.code || !text_.char_before(end).is_letter()) return 0;
    const bool belongs =
        model_.is_english ? is_one_of(text_[end - 1], "sS") || text_.has(end - 2, "in") : model_.is_german;
    return belongs ? end + mark.size : 0;
  }
  if (end - at_ > 1 || !is_upper(text_[at_])) return 0;
  return text_.has(end, "++") ? end + 2 : mark.code == U'#' && !next.is_in_word() ? end + 1 : 0;
}

/// "U.S.", "z.B.", "Ph.D.". EmpiriST gives each abbreviated word a token.
std::size_t Scanner::initials_end() const {
  constexpr std::size_t kMostParts = 8;
  std::size_t end = 0;
  std::size_t at = at_;
  bool are_short = true;
  for (std::size_t parts = 1; parts <= kMostParts && text_.char_at(at).is_letter(); ++parts) {
    const std::size_t dot = text_.skip_word(at);
    if (text_[dot] != '.') break;
    const std::size_t more_letters = dot - at - text_.char_at(at).size;
    are_short = are_short && (more_letters == 0 || (more_letters == 1 && !lexicon_.has(text_.slice(at, dot), kCommon)));
    if (parts > 1 && (are_short || lexicon_.has(text_.slice(at_, dot), kAbbreviation))) end = dot + 1;
    at = dot + 1;
  }
  if (end == 0 || !is_empirist() || word_key(text_.slice(at_, end)) == word_key("o.k.")) return end;
  return text_.skip_word(at_) + 1;
}

/// The end of the first of two words that were typed without a space. Names such as "YouTube" stay whole.
std::size_t Scanner::run_together_end(std::size_t end) const {
  const Char first = text_.char_at(at_);
  const auto is_small = [](Char c) { return c.is_lower(); };
  const std::size_t hump = text_.skip(at_ + first.size, is_small);
  const Char capital = text_.char_at(hump);
  if (!first.is_letter() || !capital.is_upper() || hump == at_ + first.size) return 0;
  const std::string_view second = text_.slice(hump, end);
  if (second == "In" || second.starts_with("Innen")) return 0;
  const bool is_word = text_.skip(hump + capital.size, is_small) == end && second.size() > 2;
  if (lexicon_.has(text_.slice(at_, hump), kFunctionWord)) {
    return is_word || (hump - at_ > 2 && text_.skip(hump, [](Char c) { return c.is_upper(); }) == end) ? hump : 0;
  }
  return is_word && first.is_lower() ? hump : 0;
}

/// Whether the dot belongs to the word before it, whose last part starts at `part`.
bool Scanner::is_abbreviation(std::size_t part, std::size_t dot) const {
  const std::string_view word = text_.slice(part, dot);
  if (part > at_ && lexicon_.has(text_.slice(at_, dot), kAbbreviation)) return true;
  if (word.empty() || text_.char_before(part).is_apostrophe()) return false;
  const Char first = text_.char_at(part);
  const std::uint32_t traits = lexicon_.find(word_key(word)).traits;
  if ((traits & kAbbreviation) != 0) {
    if ((traits & (first.is_upper() ? kOnlySmall : kOnlyCapital)) == 0) return true;
    if ((traits & kWeakAbbreviation) == 0) return false;
  }
  // Inside a sentence, only Sunday has this capital.
  if (model_.is_german && word == "So" &&
      (part > at_ || previous().kind == Kind::kLower || previous().kind == Kind::kPause ||
       previous().kind == Kind::kAbbreviated || text_[at_ - 1] == '/')) {
    return true;
  }
  const Char next = char_after_spaces(dot + 1);
  if (word.size() == first.size) {
    if (!first.is_lower() && !first.is_upper()) return false;
    if (part > at_) return text_[part - 2] == '.';  // "J.-P."
    const bool is_unit =
        (traits & kUnit) != 0 && first.is_lower() && (previous().kind == Kind::kNumber || text_[at_ - 1] == '/');
    if (is_unit || next.size == 0) return previous().kind == Kind::kAbbreviated;
    return model_.is_german || (first.is_upper() && !(model_.is_english && word == "I")) || word == "v" ||
           is_digit(static_cast<char>(next.code));
  }

  if ((traits & kWeakAbbreviation) != 0 && (next.type == CharClass::kDigit || next.code == U',')) return true;
  if (!model_.is_german || (traits & kCommon) != 0) return false;
  const bool is_hum = word.find_first_not_of("hm") == std::string_view::npos;
  const bool lacks_vowel = !is_hum && word.size() <= 5 &&
                           std::ranges::all_of(word, [](char c) { return is_lower(c) && !is_one_of(c, "aeiouy"); });
  return (has_clipped_suffix(word) && !is_name_at_sentence_end(word, dot)) ||
         (lacks_vowel && next.is_letter() && (traits & kUnit) == 0) ||
         ((text_[dot + 1] == ',' || text_.has(dot + 1, ": ")) && first.is_letter());
}

/// Names such as "Seidl" end like a clipped adjective: "sagte Seidl. Auch er".
bool Scanner::is_name_at_sentence_end(std::string_view word, std::size_t dot) const {
  std::size_t start = dot + 1;
  skip_gap(text_, start);
  return is_upper(word[0]) && word.back() == 'l' && text_.char_at(start).is_upper() &&
         lexicon_.has(text_.slice(start, text_.skip_word(start)), kCommon);
}

}  // namespace wortkern::tokens
