#include "wortkern/annotate/tokenizer/repair_plan.hpp"

#include <algorithm>
#include <utility>

#include "wortkern/annotate/tokenizer/scanner.hpp"

namespace wortkern::tokens {
namespace {

class Planner {
 public:
  Planner(const TokenizerModel& model, const Annotation& annotation) : model_(model), annotation_(annotation) {}

  std::vector<Mended> plan(const Sentence& sentence) {
    tokens_ = annotation_.tokens_of(sentence);
    is_contracted_.assign(tokens_.size(), false);
    for (const Contraction& contraction : annotation_.contractions_of(sentence)) {
      std::fill_n(is_contracted_.begin() + contraction.tokens.begin, contraction.tokens.size(), true);
    }
    for (std::uint32_t i = 0; i < tokens_.size(); ++i) {
      has_spacing_ = has_spacing_ || (i > 0 && touches_last(i));
      closing_ahead_ += form(i) == ")" ? 1 : 0;
    }
    std::vector<Mended> plan;
    bool changes = false;
    for (std::uint32_t i = 0, end = 0; i < tokens_.size(); i = end) {
      end = emoticon_end(i);
      std::string joined;
      for (std::uint32_t k = i; k < end; ++k) {
        joined += form(k);
        closing_ahead_ -= form(k) == ")" ? 1 : 0;
      }
      open_ = std::max(0, open_ + (joined == "(" ? 1 : joined == ")" ? -1 : 0));
      const bool is_split = end == i + 1 && !is_contracted_[i] && split(i, plan);
      if (!is_split) plan.push_back({{i, end}, std::move(joined)});
      changes = changes || is_split || end > i + 1;
    }
    if (!changes) plan.clear();
    return plan;
  }

 private:
  std::string_view form(std::uint32_t i) const { return annotation_.symbols[tokens_[i].form]; }
  bool touches_last(std::uint32_t i) const {
    return tokens_[i].offset != kNoOffset && tokens_[i].offset == tokens_[i - 1].offset + form(i - 1).size();
  }

  /// The end of the most tokens from `first` on that spell one emoticon; else just that of `first`.
  std::uint32_t emoticon_end(std::uint32_t first) {
    constexpr std::uint32_t kMostParts = 32;
    constexpr std::uint32_t kMostWords = 2;
    std::uint32_t best = first + 1;
    std::string joined(form(first));
    std::uint32_t words = 0;
    int closed = 0;
    for (std::uint32_t i = first + 1; i < std::min<std::size_t>(tokens_.size(), first + kMostParts); ++i) {
      words += Text(form(i - 1)).char_at(0).is_alphanumeric() ? 1 : 0;
      if (is_contracted_[i] || is_contracted_[first] || (has_spacing_ && !touches_last(i)) || words > kMostWords) break;
      joined += form(i);
      closed += form(i) == ")" ? 1 : 0;
      Scanner::scan(model_, joined, pieces_);
      if (pieces_.size() != 1 || pieces_[0].kind != Kind::kEmoticon) continue;
      // A bracket that has a partner is no mouth, unless nothing else can be.
      const bool takes_partner = form(i) == ")" && closing_ahead_ - closed < open_;
      if (takes_partner && (best > first + 1 || joined.size() == 2)) break;
      if (has_spacing_ ? touches_nothing(first, i, joined) : is_unmistakable(joined)) best = i + 1;
    }
    return best;
  }

  /// Whether it is still an emoticon between the tokens that touch it, unlike ":3" in "2:3".
  bool touches_nothing(std::uint32_t first, std::uint32_t last, const std::string& joined) {
    const std::string before(first > 0 && touches_last(first) ? form(first - 1) : "");
    const std::string after(last + 1 < tokens_.size() && touches_last(last + 1) ? form(last + 1) : "");
    Scanner::scan(model_, before + joined + after, pieces_);
    return std::ranges::any_of(pieces_,
                               [&](const Piece& p) { return p.begin == before.size() && p.kind == Kind::kEmoticon; });
  }

  /// Where the spaces are lost, ": 3" and "; (" are mostly what they seem.
  bool is_unmistakable(std::string_view joined) const {
    if (std::ranges::binary_search(model_.options.emoticons, joined, std::less())) return true;
    if (joined.back() == '(') return closing_ahead_ <= open_;
    if (joined.back() == ':') return false;
    return joined.size() > 2 || is_one_of(joined.back(), ")DP^");
  }

  bool split(std::uint32_t i, std::vector<Mended>& plan) {
    const std::string_view whole = form(i);
    Scanner::scan(model_, whole, pieces_);
    if (pieces_.size() < 2 || std::ranges::count(pieces_, Kind::kEmoticon, &Piece::kind) == 0) return false;
    if (std::ranges::count(pieces_, Gap::kNone, &Piece::gap) + 1 < std::ssize(pieces_)) return false;
    const std::size_t first = plan.size();
    std::size_t heir = 0;
    for (std::size_t k = 0; k < pieces_.size(); ++k) {
      const bool is_word = pieces_[k].kind != Kind::kEmoticon;
      if (k == 0 || !is_word || pieces_[k - 1].kind == Kind::kEmoticon) {
        plan.push_back({{i, i + 1}, "", pieces_[k].begin, false, true});
      }
      plan.back().form += pieces_[k].in(whole);
      if (is_word && heir == 0) heir = plan.size();
    }
    plan[heir == 0 ? first : heir - 1].is_heir = true;
    plan.back().is_glued = false;
    return true;
  }

  const TokenizerModel& model_;
  const Annotation& annotation_;
  std::vector<Piece> pieces_;
  std::span<const Token> tokens_;
  std::vector<bool> is_contracted_;
  bool has_spacing_ = false;
  int open_ = 0;
  int closing_ahead_ = 0;
};

}  // namespace

std::vector<Mended> plan_repair(const TokenizerModel& model, const Annotation& annotation, const Sentence& sentence) {
  return Planner(model, annotation).plan(sentence);
}

}  // namespace wortkern::tokens
