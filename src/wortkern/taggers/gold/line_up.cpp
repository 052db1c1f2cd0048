#include "wortkern/taggers/gold/line_up.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/treebanks/bracket_notation.hpp"

namespace wortkern {
namespace {

using Words = std::vector<std::string>;

/// The most tokens that may lie between two stretches that agree, and how long such a stretch must be.
constexpr std::size_t kWidestGap = 400;
constexpr std::size_t kAnchor = 3;

Words comparable_words(const Annotation& annotation) {
  static const std::map<std::string, std::string> plain{{"``", "\""}, {"''", "\""}, {"“", "\""}, {"”", "\""},
                                                        {"„", "\""},  {"`", "'"},   {"‘", "'"},  {"’", "'"}};
  Words words;
  for (const Token& token : annotation.tokens) {
    const auto found = plain.find(words.emplace_back(unescape_penn(to_nfc(annotation.symbols[token.form]))));
    if (found != plain.end()) words.back() = found->second;
  }
  return words;
}

/// How many tokens to skip on each side: up to where both have spelled the same, or else to the nearest stretch that
/// agrees.
std::optional<std::pair<std::size_t, std::size_t>> find_gap(std::span<const std::string> a,
                                                            std::span<const std::string> b) {
  std::string first;
  std::string second;
  for (std::size_t i = 0, j = 0; (first.starts_with(second) || second.starts_with(first)) && i + j < kWidestGap;) {
    if (i > 0 && j > 0 && first == second) return std::pair(i, j);
    const bool takes_first = first.size() <= second.size();
    if (takes_first ? i == a.size() : j == b.size()) break;
    takes_first ? first += a[i++] : second += b[j++];
  }
  for (std::size_t gap = 1; gap <= kWidestGap; ++gap) {
    for (std::size_t i = gap - std::min(gap, b.size()); i <= std::min(gap, a.size()); ++i) {
      const auto ahead = [](std::span<const std::string> rest) { return rest.first(std::min(rest.size(), kAnchor)); };
      if (std::ranges::equal(ahead(a.subspan(i)), ahead(b.subspan(gap - i)))) return std::pair(i, gap - i);
    }
  }
  return std::nullopt;
}

std::string describe(const Corpus& corpus, const Words& words, std::size_t first, std::size_t count) {
  const auto& sentences = corpus.annotation.sentences;
  const auto sentence =
      std::ranges::partition_point(sentences, [&](const Sentence& each) { return each.tokens.end <= first; });
  if (sentence == sentences.end()) return corpus.source + " has ended";
  std::string text;
  for (std::size_t i = first; i < std::min(first + std::min<std::size_t>(count, 8), words.size()); ++i)
    text += (i > first ? " | " : "") + words[i];
  return fmt::format("{} has {} at word {} of sentence {} (line {})", corpus.source,
                     count == 0 ? "nothing" : "«" + text + (count > 8 ? " …»" : "»"),
                     first - sentence->tokens.begin + 1, sentence - sentences.begin() + 1, sentence->line);
}

}  // namespace

std::string unescape_penn(std::string word) {
  if (word == "*LRB*" || word == "*RRB*") return word == "*LRB*" ? "(" : ")";
  word = word_from_atom(word);
  // A backslash before a slash at either end is more likely part of an emoticon.
  for (std::size_t at = word.find("\\/", 1); at != std::string::npos && at + 2 < word.size(); at = word.find("\\/", at))
    word.erase(at, 1);
  return word;
}

std::vector<std::string_view> line_up(const Corpus& base, const Corpus& other, TagColumn column,
                                      std::vector<std::string>& notes) {
  const Words a = comparable_words(base.annotation);
  const Words b = comparable_words(other.annotation);
  std::vector<std::string_view> tags(a.size());
  std::size_t matched = 0;
  std::size_t j = 0;
  for (std::size_t i = 0; i < a.size();) {
    if (j < b.size() && a[i] == b[j]) {
      tags[i++] = other.annotation.tags[other.annotation.tokens[j++].*column];
      ++matched;
      continue;
    }
    const auto gap = j == b.size() ? std::pair(a.size() - i, std::size_t{0})
                                   : find_gap(std::span(a).subspan(i), std::span(b).subspan(j));
    if (!gap || (matched == 0 && i + gap->first == a.size() && a.size() > kAnchor)) {
      throw InputError(fmt::format("the texts part for good: {}, and {}; give each tagger the same text",
                                   describe(base, a, i, 5), describe(other, b, j, 5)));
    }
    notes.push_back(fmt::format("Tokens differ: {}, and {}.", describe(base, a, i, gap->first),
                                describe(other, b, j, gap->second)));
    i += gap->first;
    j += gap->second;
  }
  if (j < b.size()) {
    notes.push_back(
        fmt::format("Left out the rest: {} has ended, and {}.", base.source, describe(other, b, j, b.size() - j)));
  }
  return tags;
}

}  // namespace wortkern
