#include "wortkern/annotate/tokenizer/scanner.hpp"

#include "wortkern/annotate/tokenizer/patterns.hpp"

namespace wortkern::tokens {
namespace {

Kind kind_of_mark(Char c) {
  if (c.is_one_of(U",;，、،")) return Kind::kPause;
  if (c.is_one_of(U"\"'`„“”‚‘’«»‹›")) return Kind::kQuote;
  if (c.is_one_of(U"([{¿¡（「")) return Kind::kOpening;
  if (c.is_one_of(U")]}）」")) return Kind::kClosing;
  if (c.is_one_of(U"。！？।؟۔።։‽")) return Kind::kStop;
  return c.code == U':' ? Kind::kColon : c.code == U'…' ? Kind::kEllipsis : Kind::kSymbol;
}

}  // namespace

void Scanner::scan(const TokenizerModel& model, std::string_view text, std::vector<Piece>& pieces) {
  pieces.clear();
  Scanner scanner(model, text, pieces);
  skip_gap(scanner.text_, scanner.at_);
  while (scanner.at_ < text.size()) {
    scanner.take_next();
    if (scanner.text_[scanner.at_] == ' ' && scanner.text_[scanner.at_ + 1] > ' ' &&
        scanner.text_[scanner.at_ + 1] <= '~') {
      scanner.gap_ = Gap::kSpace;
      ++scanner.at_;
      continue;
    }
    scanner.gap_ = skip_gap(scanner.text_, scanner.at_);
    if (scanner.gap_ == Gap::kLine && model.options.line_ends_sentence) scanner.gap_ = Gap::kParagraph;
    if (scanner.gap_ == Gap::kParagraph) scanner.in_single_quotes_ = scanner.in_brackets_ = false;
  }
}

bool Scanner::take(std::size_t end, Kind kind) {
  if (end == 0) return false;
  const std::uint64_t key = word_key(text_.slice(at_, kind == Kind::kAbbreviated ? end - 1 : end));
  const Entry& entry = lexicon_.find(key);
  pieces_.push_back({key, static_cast<std::uint32_t>(at_), static_cast<std::uint32_t>(end), entry.traits,
                     kind <= Kind::kCaseless ? entry.contraction : 0, kind, gap_, text_.char_at(at_).is_upper()});
  at_ = end;
  gap_ = Gap::kNone;
  return true;
}

const Piece& Scanner::previous() const {
  static constexpr Piece kNone;
  return gap_ == Gap::kParagraph ? kNone : pieces_.back();
}

/// As at the end of the text where a paragraph ends.
Char Scanner::char_after_spaces(std::size_t at) const {
  const Gap gap = skip_gap(text_, at);
  return gap >= (model_.options.line_ends_sentence ? Gap::kLine : Gap::kParagraph) ? Char() : text_.char_at(at);
}

void Scanner::take_next() {
  const std::vector<std::string>& emoticons = model_.options.emoticons;
  if (!emoticons.empty() && take(listed_emoticon_end(text_, at_, emoticons), Kind::kEmoticon)) return;
  const Char first = text_.char_at(at_);
  if (!first.is_in_word()) return take_punctuation(first);
  if (is_one_of(text_[at_], "xXoOT08") && take(emoticon_end(text_, at_), Kind::kEmoticon)) return;
  const std::size_t end = text_.skip_word(at_ + first.size);
  const bool may_be_address = is_one_of(text_[end], ".:@_-+") && text_[end + 1] != ' ';
  if (may_be_address && take(address_end(text_, at_, lexicon_), Kind::kAddress)) return;
  if (!is_digit(text_[at_])) return take_word(end);
  if (!take(emoji_end(text_, at_), Kind::kEmoticon)) take_number(at_);
}

/// A word that starts with a hyphen or an apostrophe: "-verstecke", "-il", "'ne", "'90s".
std::size_t Scanner::signed_word_end(Char first) const {
  const std::size_t start = at_ + first.size;
  if (!(first.is_hyphen() || first.is_apostrophe()) || !text_.char_at(start).is_alphanumeric()) return 0;
  const std::size_t end = text_.skip_word(start);
  if (first.is_apostrophe()) {
    if (text_.char_at(end).is_apostrophe()) return 0;
    const bool is_year = text_.skip_digits(start) == start + 2 && end <= start + 3 && gap_ != Gap::kNone;
    return is_year || lexicon_.has(text_.slice(at_, end), kEnclitic) ? end : 0;
  }
  if (const std::size_t longer = text_.skip_word(end + 1);
      text_[end] == '-' && lexicon_.has(text_.slice(at_, longer), kEnclitic)) {
    return longer;
  }
  if (lexicon_.has(text_.slice(at_, end), kEnclitic)) return end;
  // The rest of a compound whose first part is quoted or in brackets.
  if (habits_.dots_ordinals && text_.char_before(at_).is_one_of(U")\"“”«»") && text_.char_at(start).is_letter())
    return end;
  const bool stands_free = gap_ == Gap::kSpace || gap_ == Gap::kLine || is_one_of(text_[at_ - 1], "/(");
  const bool is_conjunct = previous().key == word_key("und") || previous().key == word_key("oder");  // "CD-R und -RW"
  const Char letter = text_.char_at(start);
  return stands_free && !habits_.splits_hyphens && (letter.is_lower() || (is_conjunct && letter.is_upper())) ? end : 0;
}

std::size_t Scanner::face_end() const {
  // EmpiriST mends an emoticon with a stray space.
  if (is_empirist() && gap_ != Gap::kNone && !in_brackets_ && is_one_of(text_[at_], ":;") && text_.has(at_ + 1, " )")) {
    return text_.skip_repeats(at_ + 2);
  }
  const std::size_t end = emoticon_end(text_, at_);
  // In "(fine :-))" the last bracket closes.
  return end != 0 && in_brackets_ && text_.has(end - 2, "))") ? end - 1 : end;
}

void Scanner::take_punctuation(Char first) {
  const char byte = text_[at_];
  if (byte == ',' && text_[at_ + 1] == ' ') {
    take(at_ + 1, Kind::kPause);
    return;
  }
  const bool starts_number = gap_ != Gap::kNone && is_digit(text_[at_ + 1]);
  if (starts_number && (model_.is_english ? byte == '.' : is_one_of(byte, "+-") && previous().kind != Kind::kNumber)) {
    return take_number(at_ + 1);
  }
  if (is_one_of(byte, ".!?")) {
    const std::size_t dots = text_.skip_any(at_, ".");
    const std::size_t end = model_.is_english ? text_.skip_any(at_, ".!?")
                            : dots > at_      ? dots
                                              : text_.skip_any(at_, "!?");
    take(end, end == dots && end > at_ + 1 ? Kind::kEllipsis : Kind::kStop);
    in_single_quotes_ = false;
    return;
  }
  if (take(emoji_end(text_, at_), Kind::kEmoticon) || take(face_end(), Kind::kEmoticon) ||
      take(markup_end(text_, at_), Kind::kMarkup) || take(handle_end(text_, at_), Kind::kAddress) ||
      take(arrow_end(text_, at_), Kind::kSymbol) || take(signed_word_end(first), Kind::kLower)) {
    return;
  }
  if (is_empirist() && text_.has(at_, "- >") && take(at_ + 3, Kind::kSymbol)) return;
  if (byte == '(' || byte == ')') in_brackets_ = byte == '(';
  if (first.is_one_of(U"'‘‚`’")) in_single_quotes_ = !in_single_quotes_ && text_.char_at(at_ + first.size).is_in_word();
  // In EmpiriST each star around an action word is a token: "*lach**wink*".
  const bool is_single_star =
      is_empirist() && byte == '*' && text_.char_before(at_).is_letter() && text_.char_at(at_ + 2).is_letter();
  const bool repeats =
      (first.is_one_of(U"-=*_~<>+#$/'`’‘§…—") && !is_single_star) || (model_.is_english && byte == ',');
  const std::size_t end = repeats ? text_.skip_repeats(at_) : at_ + first.size;
  take(text_.skip(end, [](Char c) { return c.type == CharClass::kMark; }), kind_of_mark(first));
}

}  // namespace wortkern::tokens
