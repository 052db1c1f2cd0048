// The token patterns of the Corpus Query Language. Each start runs the pattern as a set of states in one machine word,
// and takes the shortest match, as CQP does. A test looks at each different value once.
#include <re2/re2.h>

#include <algorithm>
#include <bit>
#include <map>

#include "wortkern/base/numbers.hpp"
#include "wortkern/corpus/lemma.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/kernels/layer_labels.hpp"
#include "wortkern/kernels/stemmer.hpp"
#include "wortkern/search/pattern.hpp"
#include "wortkern/search/scanner.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kMostSteps = 63;
constexpr std::size_t kDeepest = 30;

/// A test of one value, or a combination of others.
struct Condition {
  enum class Kind : std::uint8_t { kAll, kAny, kNot, kValue };

  Kind kind = Kind::kAll;
  std::vector<Condition> parts;
  Layer layer = Layer::kTokens;
  std::string value;
  std::shared_ptr<const RE2> expression;  ///< null if only the value itself matches
  std::vector<std::int8_t> verdicts;      ///< by symbol: 0 until it is known, then 1 or -1
};

struct Step {
  Condition condition;
  bool is_optional = false;
  bool repeats = false;
};

/// RE2's own \w lacks ä and ß.
std::string with_all_letters(std::string_view expression) {
  std::string result;
  bool in_class = false;
  for (std::size_t i = 0; i < expression.size(); ++i) {
    const std::string_view piece = expression.substr(i, expression[i] == '\\' ? 2 : 1);
    in_class = piece == "[" || (in_class && piece != "]");
    if (piece == "\\w" || (piece == "\\W" && !in_class)) {
      result += fmt::format(R"({}{}\pL\pM\pN_{})", in_class ? "" : "[", piece == "\\W" ? "^" : "", in_class ? "" : "]");
    } else {
      result += piece;
    }
    i += piece.size() - 1;
  }
  return result;
}

class Parser {
 public:
  Parser(std::string_view text, bool ignore_case) : scanner_(text), ignore_case_(ignore_case) {}

  std::vector<Step> steps() {
    std::vector<Step> steps;
    while (!scanner_.done()) {
      Condition condition;
      if (scanner_.sees("(")) scanner_.fail("tokens cannot be grouped; repeat each by itself,");
      if (scanner_.take("[")) {
        if (!scanner_.sees("]")) condition = combination(Condition::Kind::kAny, 0);
        scanner_.expect("]");
      } else {
        condition = value(Layer::kTokens);
      }
      repeat(condition, steps);
    }
    if (std::ranges::all_of(steps, &Step::is_optional)) scanner_.fail("no token is needed");
    return steps;
  }

  std::vector<Layer> layers{Layer::kTokens};

 private:
  void repeat(const Condition& condition, std::vector<Step>& steps) {
    std::size_t least = 1;
    std::size_t most = 1;
    bool is_open = false;
    if (scanner_.take("{")) {
      most = least = count();
      const bool has_comma = scanner_.take(",");
      is_open = has_comma && scanner_.sees("}");
      if (has_comma && !is_open) most = count();
      scanner_.expect("}");
    } else if (scanner_.take("?")) {
      least = 0;
    } else if (const bool any = scanner_.take("*"); any || scanner_.take("+")) {
      least = any ? 0 : 1;
      is_open = true;
    }
    if (most < least) scanner_.fail("the numbers of a repetition are the wrong way round");
    if (most >= kMostSteps - steps.size()) scanner_.fail("there are too many tokens");
    for (std::size_t i = 0; i < (is_open ? least + 1 : most); ++i)
      steps.push_back({condition, i >= least, is_open && i == least});
  }

  std::size_t count() {
    const auto number = parse_count(scanner_.bare(",}"));
    if (!number) scanner_.fail("a number is missing");
    return *number;
  }

  Condition combination(Condition::Kind kind, std::size_t depth) {
    const bool is_any = kind == Condition::Kind::kAny;
    Condition result{kind};
    do {
      result.parts.push_back(is_any ? combination(Condition::Kind::kAll, depth) : test(depth));
    } while (scanner_.take(is_any ? "|" : "&"));
    return result.parts.size() == 1 ? Condition(std::move(result.parts[0])) : result;
  }

  Condition test(std::size_t depth) {
    static const std::map<std::string, Layer> fields{
        {"word", Layer::kTokens},   {"lemma", Layer::kLemmas},    {"pos", Layer::kPos},
        {"tag", Layer::kPos},       {"upos", Layer::kUpos},       {"morph", Layer::kMorph},
        {"rel", Layer::kRelations}, {"entity", Layer::kEntities}, {"sense", Layer::kSenses}};
    if (depth > kDeepest) scanner_.fail("brackets are nested too deeply");
    if (scanner_.take("!")) return {Condition::Kind::kNot, {test(depth + 1)}};
    if (scanner_.take("(")) {
      Condition inner = combination(Condition::Kind::kAny, depth + 1);
      scanner_.expect(")");
      return inner;
    }
    const std::string name = scanner_.bare("!=]");
    const auto field = fields.find(fold_case(name));
    if (field == fields.end())
      scanner_.fail(fmt::format("'{}' is none of word, lemma, pos, upos, morph, rel, entity and sense,", name));
    layers.push_back(field->second);
    const bool is_negated = scanner_.take("!");
    scanner_.expect("=");
    return is_negated ? Condition{Condition::Kind::kNot, {value(field->second)}} : value(field->second);
  }

  /// Tags such as "$(" and "$." need no backslash: a value always matches itself.
  Condition value(Layer layer) {
    const std::optional<std::string> text = scanner_.quoted();
    if (!text) scanner_.fail("a value in quotes is missing");
    const bool ignores_case = scanner_.take("%c") || ignore_case_;
    Condition condition{.kind = Condition::Kind::kValue, .layer = layer, .value = *text};
    if (!ignores_case && text->find_first_of("\\.*+?|()[]{}^$") == std::string::npos) return condition;
    RE2::Options options(RE2::Quiet);
    options.set_case_sensitive(!ignores_case);
    condition.expression = std::make_shared<RE2>(with_all_letters(*text), options);
    if (condition.expression->ok()) return condition;
    if (text->size() > 2)
      scanner_.fail(fmt::format("\"{}\" is no regular expression ({}),", *text, condition.expression->error()));
    condition.expression.reset();
    return condition;
  }

  PatternScanner scanner_;
  bool ignore_case_;
};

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
  TokenMatcher(const Corpus& corpus, std::vector<Step> steps, const std::string& stem_language)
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

  bool holds(Condition& condition, const Token& token) {
    const auto part_holds = [&](Condition& part) { return holds(part, token); };
    if (condition.kind == Condition::Kind::kAll) return std::ranges::all_of(condition.parts, part_holds);
    if (condition.kind == Condition::Kind::kAny) return std::ranges::any_of(condition.parts, part_holds);
    if (condition.kind == Condition::Kind::kNot) return !holds(condition.parts[0], token);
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
  std::vector<Step> steps_;
  std::optional<Stemmer> stemmer_;
  std::uint64_t optional_ = 0;
  std::uint64_t start_;
  Hit hit_;
};

}  // namespace

SearchPattern token_pattern(std::string_view text, bool ignore_case) {
  Parser parser(text, ignore_case);
  const std::vector<Step> steps = parser.steps();
  return {[steps](const Corpus& corpus) { return std::make_unique<TokenMatcher>(corpus, steps, ""); }, parser.layers};
}

SearchPattern sequence_pattern(std::string_view text, Layer layer, const std::string& language) {
  std::vector<Step> steps;
  for (text = trim(text); !text.empty(); text = trim(text)) {
    steps.push_back({{.kind = Condition::Kind::kValue, .layer = layer, .value = std::string(take_until(text, ' '))}});
  }
  if (steps.empty() || steps.size() > kMostSteps)
    throw UsageError(fmt::format("a pattern has 1 to {} tokens", kMostSteps));
  if (layer == Layer::kStems && !Stemmer::exists_for(language))
    throw UsageError("stems need a language with a stemmer; --lang names it");
  const std::string stem_language = layer == Layer::kStems ? language : "";
  return {[steps, stem_language](const Corpus& corpus) {
            return std::make_unique<TokenMatcher>(corpus, steps, stem_language);
          },
          {layer}};
}

}  // namespace wortkern
