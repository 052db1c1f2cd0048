// The token patterns of the Corpus Query Language. Each start runs the pattern as a set of states in one machine word,
// and takes the shortest match, as CQP does. A test looks at each different value once.
#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <bit>
#include <map>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/corpus/lemma.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/kernels/layer_labels.hpp"
#include "wortkern/kernels/stemmer.hpp"
#include "wortkern/search/pattern.hpp"
#include "wortkern/search/token_syntax.hpp"

namespace wortkern {
namespace {

/// The parts of a corpus number their words apart, so each thread remembers verdicts by spelling too.
bool fits(const std::shared_ptr<const RE2>& expression, std::string_view value) {
  struct Memo {
    std::weak_ptr<const RE2> owner;
    const RE2* expression;
    SymbolTable seen;
    std::vector<std::uint8_t> verdicts;
  };
  thread_local std::vector<Memo> memos;
  std::erase_if(memos, [](const Memo& each) { return each.owner.expired(); });
  auto memo = std::ranges::find(memos, expression.get(), &Memo::expression);
  if (memo == memos.end())
    memo = memos.insert(memo, {expression, expression.get(), {}, {RE2::FullMatch("", *expression)}});
  const Symbol symbol = memo->seen.intern(value);
  if (symbol == memo->verdicts.size()) memo->verdicts.push_back(RE2::FullMatch(to_nfc(value), *expression) ? 1 : 0);
  return memo->verdicts[symbol] != 0;
}

class TokenMatcher final : public Matcher {
 public:
  TokenMatcher(const Corpus& corpus, std::vector<TokenStep> steps, const std::string& stem_language)
      : corpus_(corpus), steps_(std::move(steps)) {
    if (!stem_language.empty()) stemmer_.emplace(stem_language);
    for (std::size_t i = 0; i < steps_.size(); ++i) optional_ |= steps_[i].is_optional ? std::uint64_t{1} << i : 0;
    start_ = with_skips(1);
  }

  void find(const Document& document, const OnHit& on_hit) override {
    const auto sentences = corpus_.sentences_of(document);
    for (hit_.sentence = 0; hit_.sentence < sentences.size(); ++hit_.sentence) {
      const auto tokens = corpus_.annotation.tokens_of(sentences[hit_.sentence]);
      // Of matches that end together, the longest is kept.
      std::size_t last_end = 0;
      for (std::size_t first = 0; first < tokens.size(); ++first) {
        const std::size_t end = match_from(tokens, first);
        if (end == first || end == last_end) continue;
        last_end = end;
        hit_.tokens.clear();
        for (std::size_t i = first; i < end; ++i) hit_.tokens.push_back(i);
        on_hit(hit_);
      }
    }
  }

 private:
  std::uint64_t with_skips(std::uint64_t states) const {
    for (std::uint64_t added = states; added != 0; states |= added) added = (added & optional_) << 1U;
    return states;
  }

  /// The end of the shortest match, or `first`.
  std::size_t match_from(std::span<const Token> tokens, std::size_t first) {
    std::uint64_t states = start_;
    for (std::size_t i = first; i < tokens.size() && states != 0; ++i) {
      std::uint64_t next = 0;
      for (; states != 0; states &= states - 1) {
        const int state = std::countr_zero(states);
        if (holds(steps_[state].condition, tokens[i])) next |= std::uint64_t{steps_[state].repeats ? 1U : 2U} << state;
      }
      states = with_skips(next);
      if (states >> steps_.size() != 0) return i + 1;
    }
    return first;
  }

  bool holds(TokenCondition& condition, const Token& token) {
    const auto part_holds = [&](TokenCondition& part) { return holds(part, token); };
    if (condition.kind == TokenCondition::Kind::kAll) return std::ranges::all_of(condition.parts, part_holds);
    if (condition.kind == TokenCondition::Kind::kAny) return std::ranges::any_of(condition.parts, part_holds);
    if (condition.kind == TokenCondition::Kind::kNot) return !holds(condition.parts[0], token);
    const Annotation& annotation = corpus_.annotation;
    const auto matches = [&](std::string_view value) {
      if (condition.expression) return value == condition.value || fits(condition.expression, value);
      return (stemmer_ ? stemmer_->stem(to_nfc(value)) : to_nfc(value)) == condition.value;
    };
    const auto remembered = [&](std::size_t symbol, auto value) {
      if (symbol >= condition.verdicts.size()) condition.verdicts.resize(2 * symbol + 1);
      if (condition.verdicts[symbol] == 0) condition.verdicts[symbol] = matches(value()) ? 1 : -1;
      return condition.verdicts[symbol] > 0;
    };
    const auto label = [&] { return token_label(condition.layer, annotation, token); };
    switch (condition.layer) {
      case Layer::kLemmas:  // "räumt … auf" has both räumen and aufräumen
        return remembered(token.lemma, [&] { return annotation.symbols[token.lemma]; }) ||
               (token.misc != 0 && whole_lemma(annotation, token) != annotation.symbols[token.lemma] &&
                matches(label()));
      case Layer::kPos:
        return remembered(token.xpos != 0 ? token.xpos : token.upos, label);
      case Layer::kUpos:
        return remembered(token.upos, label);
      case Layer::kMorph:
        return remembered(token.features, label);
      case Layer::kRelations:
        return remembered(token.relation, label);
      case Layer::kEntities:
        return remembered(token.entity, label);
      case Layer::kSenses:
        return matches(label());
      case Layer::kFunctionWords:
        return label() == condition.value;
      default:
        return remembered(token.form, label);
    }
  }

  const Corpus& corpus_;
  std::vector<TokenStep> steps_;
  std::optional<Stemmer> stemmer_;
  std::uint64_t optional_ = 0;
  std::uint64_t start_;
  Hit hit_;
};

}  // namespace

SearchPattern token_pattern(std::string_view text, bool ignore_case) {
  TokenSyntax parsed = parse_token_pattern(text, ignore_case);
  return {[steps = std::move(parsed.steps)](const Corpus& corpus) {
            return std::make_unique<TokenMatcher>(corpus, steps, "");
          },
          parsed.layers};
}

SearchPattern sequence_pattern(std::string_view text, Layer layer, const std::string& language) {
  std::vector<TokenStep> steps;
  for (text = trim(text); !text.empty(); text = trim(text)) {
    steps.push_back(
        {{.kind = TokenCondition::Kind::kValue, .layer = layer, .value = std::string(take_until(text, ' '))}});
  }
  if (steps.empty() || steps.size() > kMostTokenSteps)
    throw UsageError(fmt::format("a pattern has 1 to {} tokens", kMostTokenSteps));
  if (layer == Layer::kStems && !Stemmer::exists_for(language))
    throw UsageError("stems need a language with a stemmer; --lang names it");
  const std::string stem_language = layer == Layer::kStems ? language : "";
  return {[steps, stem_language](const Corpus& corpus) {
            return std::make_unique<TokenMatcher>(corpus, steps, stem_language);
          },
          {layer}};
}

}  // namespace wortkern
