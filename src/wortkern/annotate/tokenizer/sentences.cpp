#include "wortkern/annotate/tokenizer/sentences.hpp"

#include <algorithm>
#include <bit>

#include "wortkern/annotate/tokenizer/lexicon.hpp"

namespace wortkern::tokens {
namespace {

constexpr Piece kNoPiece;

enum class Verdict : std::uint8_t { kNo, kUnlikely, kLikely, kYes };

/// What a piece looks like, whatever its word.
std::uint32_t shape_of(const Piece& piece) {
  return static_cast<std::uint32_t>(piece.kind) * 8 + (piece.has(kCommon) ? 4 : 0) + (piece.has_capital ? 2 : 0) +
         (piece.gap == Gap::kNone ? 1 : 0);
}

/// Numbers count as the same word if they are equally long.
std::uint64_t word_of(const Piece& piece) {
  return piece.kind == Kind::kNumber || piece.kind == Kind::kAddress ? std::min(piece.end - piece.begin, 11U)
                                                                     : piece.key;
}

/// Splits one paragraph. Looks back no further than the start of the sentence.
class Splitter {
 public:
  Splitter(std::string_view text, std::span<Piece> pieces, bool asks_widely)
      : text_(text), pieces_(pieces), asks_widely_(asks_widely) {}

  void split(const Decide& starts_sentence) {
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      const bool trails = i > 0 && is_trailing(i);
      const Verdict verdict = i == 0 ? Verdict::kYes : trails ? Verdict::kNo : judge(i);
      if (verdict == Verdict::kYes || (verdict != Verdict::kNo && starts_sentence(pieces_[i], doubt(i, verdict)))) {
        pieces_[i].starts_sentence = true;
        sentence_ = {.first = i, .mark = i};
      }
      pass(i, trails);
    }
  }

 private:
  struct SoFar {
    std::size_t first = 0;
    std::size_t mark = 0;  ///< the last piece that does not trail
    std::size_t words = 0;
    std::size_t small_words = 0;
    std::size_t brackets = 0;  ///< that are open
  };

  const Piece& at(std::size_t i) const { return i < pieces_.size() && i >= sentence_.first ? pieces_[i] : kNoPiece; }
  bool follows_stop() const { return at(sentence_.mark).kind == Kind::kStop; }

  /// Whether it stays with a sentence that has had its last mark: a closing quote, an emoticon, a footnote.
  bool is_trailing(std::size_t i) const {
    const Piece& piece = pieces_[i];
    const Piece& next = at(i + 1);
    const bool is_glued = piece.gap == Gap::kNone;
    switch (piece.kind) {
      case Kind::kClosing:
        return true;
      case Kind::kQuote:
        return is_glued || (next.gap == Gap::kNone ? next.kind == Kind::kPause : in_quotes_);
      case Kind::kEmoticon:
        return follows_stop();
      case Kind::kMarkup:
        return piece.in(text_).starts_with("</");
      case Kind::kOpening:
        return is_glued && follows_stop() && next.kind == Kind::kNumber;
      case Kind::kNumber:
        return is_glued && follows_stop();
      default:
        return false;
    }
  }

  void pass(std::size_t i, bool trails) {
    const Piece& piece = pieces_[i];
    if (!trails) sentence_.mark = i;
    if (piece.is_word()) ++sentence_.words;
    if (piece.kind == Kind::kLower) ++sentence_.small_words;
    if (piece.kind == Kind::kOpening && piece.in(text_).size() == 1) ++sentence_.brackets;
    if (piece.kind == Kind::kClosing && sentence_.brackets > 0) --sentence_.brackets;
    if (piece.kind == Kind::kQuote) in_quotes_ = !trails;
  }

  /// The first piece from `i` on that is no opening mark or dash.
  const Piece& first_word(std::size_t i) const {
    const std::size_t limit = i + 3;
    while (i < limit && (at(i).kind == Kind::kQuote || at(i).kind == Kind::kOpening || at(i).kind == Kind::kSymbol))
      ++i;
    return at(i);
  }

  Verdict judge(std::size_t i) const {
    const Piece& piece = pieces_[i];
    const Piece& mark = pieces_[sentence_.mark];
    if (piece.kind == Kind::kLower && mark.kind <= Kind::kCaseless) return Verdict::kNo;
    if (piece.kind >= Kind::kStop && piece.kind <= Kind::kColon) return Verdict::kNo;
    if (mark.kind == Kind::kStop) return judge_after_stop(i);
    if (piece.gap == Gap::kNone && mark.kind != Kind::kEllipsis) return Verdict::kNo;
    const Piece& word = first_word(i);
    const bool looks_first = word.has_capital && word.has(kCommon) && word.kind != Kind::kAbbreviated;
    switch (mark.kind) {
      case Kind::kAbbreviated:
        if (mark.has(kLeading) || !word.has_capital || word.has(kCompanyForm)) return Verdict::kNo;
        // "z. B. Die Zeit", "J. Long"
        if (mark.end - mark.begin == 2 && (at(sentence_.mark - 1).key == word_key("z") || !word.has(kFunctionWord))) {
          return Verdict::kNo;
        }
        [[fallthrough]];
      case Kind::kOrdinal:
        if (sentence_.words == 1) return Verdict::kNo;
        if (mark.kind == Kind::kOrdinal && (!word.has(kFunctionWord) || at(sentence_.mark - 1).kind == Kind::kColon)) {
          return Verdict::kNo;
        }
        [[fallthrough]];
      case Kind::kEllipsis:
      case Kind::kEmoticon:
        return looks_first && sentence_.words > 0 && sentence_.brackets == 0 ? Verdict::kLikely : Verdict::kUnlikely;
      default:
        return asks_widely_ ? Verdict::kUnlikely : Verdict::kNo;
    }
  }

  Verdict judge_after_stop(std::size_t i) const {
    const Piece& mark = pieces_[sentence_.mark];
    const Piece& word = first_word(i);
    const Piece& last_word = at(sentence_.mark - 1);
    const bool is_bare = sentence_.mark + 1 == i;
    const bool is_dot = text_[mark.begin] == '.';
    const bool is_ascii = static_cast<unsigned char>(text_[mark.begin]) < 0x80;
    if (!is_ascii) return Verdict::kYes;
    if (word.kind == Kind::kNothing) return Verdict::kUnlikely;
    if (pieces_[i].gap == Gap::kNone) {
      return word.kind == Kind::kCapitalized && word.has(kCommon) ? Verdict::kLikely : Verdict::kUnlikely;
    }
    if (word.kind == Kind::kLower) {
      const bool writes_small = first_word(sentence_.first).kind == Kind::kLower;
      const bool ends = at(i - 1).kind != Kind::kQuote && at(i - 1).kind != Kind::kClosing &&
                        (writes_small || (is_dot && last_word.end - last_word.begin > 3));
      return ends ? Verdict::kLikely : Verdict::kUnlikely;
    }
    // "ein (neues!) Haus", "(Hrsg. Meier)"
    const bool is_aside = is_bare ? sentence_.brackets > 0 : !is_dot && at(i - 1).kind == Kind::kClosing;
    if (is_aside && !word.has(kCommon)) return Verdict::kUnlikely;
    const bool is_item = sentence_.words == 1 && last_word.kind == Kind::kNumber;
    if (is_item) return Verdict::kUnlikely;
    const bool is_clear = is_bare && !is_aside && pieces_[i].has_capital && mark.end - mark.begin == 1;
    return is_clear ? Verdict::kYes : Verdict::kLikely;
  }

  Doubt doubt(std::size_t i, Verdict verdict) const {
    Doubt doubt{verdict == Verdict::kLikely};
    const Piece& first = at(sentence_.first);
    const std::uint64_t before = word_of(at(i - 1));
    const std::uint64_t after = word_of(at(i));
    const std::uint32_t left = shape_of(at(i - 1));
    const std::uint32_t right = shape_of(at(i));
    const std::uint32_t left_two = left * 256 + shape_of(at(i - 2));
    const std::uint32_t right_two = right * 256 + shape_of(at(i + 1));
    const std::size_t length = std::bit_width(std::min<std::size_t>(i - sentence_.first, 32));
    const std::size_t small = std::min<std::size_t>(sentence_.small_words, 3);
    const Kind mark = at(sentence_.mark).kind;
    doubt.add(verdict, mark);
    doubt.add(before);
    doubt.add(after, at(i).has_capital);
    doubt.add(left, right);
    doubt.add(before, right);
    doubt.add(left, after, right);
    doubt.add(before, after);
    doubt.add(left_two, right);
    doubt.add(left, right_two);
    doubt.add(left_two, right_two);
    doubt.add(right_two, shape_of(at(i + 2)), mark);
    doubt.add(left_two, shape_of(at(i - 3)));
    doubt.add(word_of(at(i - 2)), before);
    doubt.add(word_of(at(i - 2)), left);
    doubt.add(after, word_of(at(i + 1)));
    doubt.add(right, word_of(at(i + 1)));
    doubt.add(right_two, word_of(at(i + 2)));
    doubt.add(length, small, left);
    doubt.add(length, small, right);
    doubt.add(word_of(first), length, mark);
    doubt.add(shape_of(first), mark, right);
    doubt.add(sentence_.brackets > 0, in_quotes_, mark, left);
    doubt.add(static_cast<unsigned char>(text_[at(i - 1).end - 1]), left, right);
    return doubt;
  }

  std::string_view text_;
  std::span<Piece> pieces_;
  bool asks_widely_;
  SoFar sentence_;
  bool in_quotes_ = false;
};

}  // namespace

void find_sentences(std::string_view text, std::span<Piece> pieces, bool asks_widely, const Decide& starts_sentence) {
  for (std::size_t begin = 0, end = 1; begin < pieces.size(); begin = end++) {
    while (end < pieces.size() && pieces[end].gap != Gap::kParagraph) ++end;
    Splitter(text, pieces.subspan(begin, end - begin), asks_widely).split(starts_sentence);
  }
}

void confirm_contractions(std::string_view text, std::span<Piece> pieces, const Decide& is_contraction) {
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    Piece& piece = pieces[i];
    if (piece.contraction == 0) continue;
    const Piece& before = piece.starts_sentence ? kNoPiece : pieces[i - 1];
    const Piece& after = i + 1 == pieces.size() || pieces[i + 1].starts_sentence ? kNoPiece : pieces[i + 1];
    const std::string_view last_word = before.in(text);
    Doubt doubt{!piece.has(kMostlyWhole)};
    doubt.add(piece.key, piece.kind);
    doubt.add(piece.key, before.key);
    doubt.add(piece.key, after.key);
    doubt.add(piece.key, shape_of(before));
    for (const std::size_t size : {1, 2, 3}) {
      doubt.add(piece.key, word_key(last_word.substr(last_word.size() - std::min(size, last_word.size()))));
    }
    // "IM" is a name.
    const bool is_acronym =
        piece.kind == Kind::kCapitals && before.kind != Kind::kCapitals && after.kind != Kind::kCapitals;
    if ((is_acronym && piece.end - piece.begin <= 3) || !is_contraction(piece, doubt)) piece.contraction = 0;
  }
}

}  // namespace wortkern::tokens
