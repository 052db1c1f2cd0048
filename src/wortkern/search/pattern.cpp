#include "wortkern/search/pattern.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kLongestPattern = 2000;

class StringMatcher final : public Matcher {
 public:
  explicit StringMatcher(const std::string& text, bool ignore_case) : text_(text) {
    // The text may be in either normal form, and is shown as it is.
    if (const std::string apart = to_nfd(text); ignore_case || apart != text) {
      expression_.emplace(
          fmt::format("{}{}|{}", ignore_case ? "(?i)" : "", RE2::QuoteMeta(text), RE2::QuoteMeta(apart)));
    }
  }

  void find(const Document& document, const OnHit& on_hit) override {
    const std::string& text = document.text;
    for (Span found = next(text, 0); !found.empty(); found = next(text, found.end)) {
      Hit hit{.bytes = found};
      on_hit(hit);
    }
  }

 private:
  Span next(const std::string& text, std::size_t from) const {
    const auto span = [](std::size_t begin, std::size_t size) {
      return Span{std::uint32_t(begin), std::uint32_t(begin + size)};
    };
    if (!expression_) {
      const std::size_t at = text.find(text_, from);
      return at == std::string::npos ? Span{} : span(at, text_.size());
    }
    re2::StringPiece match;
    return expression_->Match(text, from, text.size(), RE2::UNANCHORED, &match, 1)
               ? span(match.data() - text.data(), match.size())
               : Span{};
  }

  std::string text_;
  std::optional<RE2> expression_;
};

}  // namespace

SearchPattern string_pattern(std::string_view text, bool ignore_case) {
  return {[own = std::string(text), ignore_case](const Corpus&) {
    return std::make_unique<StringMatcher>(own, ignore_case);
  }};
}

SearchPattern parse_search(std::string_view text, const SearchOptions& options) {
  if (text.empty()) throw UsageError("the pattern is empty");
  if (text.size() > kLongestPattern) throw UsageError(fmt::format("a pattern has at most {} bytes", kLongestPattern));
  const std::string pattern = to_nfc(text);
  if (options.layer == Layer::kChars) return string_pattern(pattern, options.ignore_case);
  if (options.layer) {
    return is_tree_layer(*options.layer) ? tree_pattern(pattern, options.layer)
                                         : sequence_pattern(pattern, *options.layer, options.language);
  }
  static const RE2 tokens(R"re(\s*("[^"]*"\S*\s+)*\[(\s*\]|[\s(!]*\w+\s*!?=))re");
  static const RE2 tree(R"(^\s*\(\S+\s+\S)");
  if (re2::StringPiece start = pattern; RE2::Consume(&start, tokens))
    return token_pattern(pattern, options.ignore_case);
  return RE2::PartialMatch(pattern, tree) ? tree_pattern(pattern, {}) : string_pattern(pattern, options.ignore_case);
}

}  // namespace wortkern
