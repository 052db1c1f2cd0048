#include "wortkern/search/token_syntax.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <utility>

#include "wortkern/base/numbers.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/search/scanner.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kDeepest = 30;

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

  std::vector<TokenStep> steps() {
    std::vector<TokenStep> steps;
    while (!scanner_.done()) {
      TokenCondition condition;
      if (scanner_.sees("(")) scanner_.fail("tokens cannot be grouped; repeat each by itself,");
      if (scanner_.take("[")) {
        if (!scanner_.sees("]")) condition = combination(TokenCondition::Kind::kAny, 0);
        scanner_.expect("]");
      } else {
        condition = value(Layer::kTokens);
      }
      repeat(condition, steps);
    }
    if (std::ranges::all_of(steps, &TokenStep::is_optional)) scanner_.fail("no token is needed");
    return steps;
  }

  std::vector<Layer> layers{Layer::kTokens};

 private:
  void repeat(const TokenCondition& condition, std::vector<TokenStep>& steps) {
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
    if (most >= kMostTokenSteps - steps.size()) scanner_.fail("there are too many tokens");
    for (std::size_t i = 0; i < (is_open ? least + 1 : most); ++i)
      steps.push_back({condition, i >= least, is_open && i == least});
  }

  std::size_t count() {
    const auto number = parse_count(scanner_.bare(",}"));
    if (!number) scanner_.fail("a number is missing");
    return *number;
  }

  TokenCondition combination(TokenCondition::Kind kind, std::size_t depth) {
    const bool is_any = kind == TokenCondition::Kind::kAny;
    TokenCondition result{kind};
    do {
      result.parts.push_back(is_any ? combination(TokenCondition::Kind::kAll, depth) : test(depth));
    } while (scanner_.take(is_any ? "|" : "&"));
    return result.parts.size() == 1 ? TokenCondition(std::move(result.parts[0])) : result;
  }

  TokenCondition test(std::size_t depth) {
    static const std::map<std::string, Layer> fields{
        {"word", Layer::kTokens},   {"lemma", Layer::kLemmas},    {"pos", Layer::kPos},
        {"tag", Layer::kPos},       {"upos", Layer::kUpos},       {"morph", Layer::kMorph},
        {"rel", Layer::kRelations}, {"entity", Layer::kEntities}, {"sense", Layer::kSenses}};
    if (depth > kDeepest) scanner_.fail("brackets are nested too deeply");
    if (scanner_.take("!")) return {TokenCondition::Kind::kNot, {test(depth + 1)}};
    if (scanner_.take("(")) {
      TokenCondition inner = combination(TokenCondition::Kind::kAny, depth + 1);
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
    return is_negated ? TokenCondition{TokenCondition::Kind::kNot, {value(field->second)}} : value(field->second);
  }

  /// Tags such as "$(" and "$." need no backslash: a value always matches itself.
  TokenCondition value(Layer layer) {
    const std::optional<std::string> text = scanner_.quoted();
    if (!text) scanner_.fail("a value in quotes is missing");
    const bool ignores_case = scanner_.take("%c") || ignore_case_;
    TokenCondition condition{.kind = TokenCondition::Kind::kValue, .layer = layer, .value = *text};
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

}  // namespace

TokenSyntax parse_token_pattern(std::string_view text, bool ignore_case) {
  Parser parser(text, ignore_case);
  std::vector<TokenStep> steps = parser.steps();
  return {std::move(steps), parser.layers};
}

}  // namespace wortkern
