#include "wortkern/annotate/scoring/scored_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "wortkern/annotate/lemmas/edit_script.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/corpus/surface.hpp"
#include "wortkern/formats/table.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kMostAlignedPairs = 25'000'000;

std::string without_spaces(std::string_view form) {
  std::string text;
  for (const char32_t letter : to_code_points(form)) {
    if (!is_space(letter)) append_utf8(text, letter);
  }
  return text;
}

struct Place {
  std::size_t line = 0;
  std::string words = "the end of the text";
};

Place place_of(const ScoredText& side, std::size_t byte) {
  const auto word = std::ranges::find_if(side.words, [&](const ScoredText::Word& w) { return w.token.end > byte; });
  if (word == side.words.end()) return {};
  const Annotation& annotation = side.annotation();
  const auto first = static_cast<std::size_t>(word - side.words.begin());
  const auto sentence =
      std::ranges::find_if(annotation.sentences, [&](const Sentence& s) { return s.tokens.end > first; });
  std::string words;
  for (std::size_t i = first; i < std::min<std::size_t>(first + 4, sentence->tokens.end); ++i) {
    (words += i == first ? "" : " ") += annotation.symbols[annotation.tokens[i].form];
  }
  return {sentence->line, fmt::format("{} (sentence {}, word {})", in_quotes(words),
                                      sentence - annotation.sentences.begin() + 1, first - sentence->tokens.begin + 1)};
}

std::vector<std::string> lower_forms(const ScoredText& side, std::size_t begin, std::size_t end) {
  std::vector<std::string> forms;
  for (std::size_t i = begin; i < end; ++i) {
    const std::string_view form = side.annotation().symbols[side.annotation().tokens[i].form];
    forms.push_back(side.words[i].is_contracted ? recase(form, Casing::kLower)
                                                : recase(without_spaces(form), Casing::kLower));
  }
  return forms;
}

/// Calls `pair(i, j)` along a longest common subsequence.
template <class Pair>
void pair_forms(const std::vector<std::string>& a, const std::vector<std::string>& b, const Pair& pair) {
  std::vector<std::vector<std::uint32_t>> longest(a.size() + 1, std::vector<std::uint32_t>(b.size() + 1));
  for (std::size_t i = a.size(); i-- > 0;) {
    for (std::size_t j = b.size(); j-- > 0;) {
      longest[i][j] = a[i] == b[j] ? longest[i + 1][j + 1] + 1 : std::max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    if (a[i] == b[j]) {
      pair(i++, j++);
    } else {
      ++(longest[i][j] == longest[i + 1][j] ? i : j);
    }
  }
}

/// Walks through the words of one side.
struct Cursor {
  const std::vector<ScoredText::Word>& words;
  std::size_t at = 0;

  bool is_done() const { return at == words.size(); }
  const ScoredText::Word* operator->() const { return &words[at]; }
  /// A contraction belongs to a stretch that it overlaps, another word only to one that holds it.
  bool is_within(std::uint32_t end) const {
    return !is_done() && (words[at].is_contracted ? words[at].token.begin < end : words[at].token.end <= end);
  }
};

/// Moves past the shortest stretch of text from which no contraction of either side sticks out.
void pass_contractions(Cursor& gold, Cursor& system, std::uint32_t end) {
  while (gold.is_within(end) || system.is_within(end)) {
    Cursor& next = system.is_done() || (!gold.is_done() && gold->token.begin <= system->token.begin) ? gold : system;
    if (next->is_contracted) end = std::max(end, next->token.end);
    ++next.at;
  }
}

}  // namespace

ScoredText::ScoredText(const Corpus& scored, bool splits_contractions) : corpus(&scored) {
  const Annotation& all = annotation();
  words.resize(all.tokens.size());
  const auto append = [&](std::string_view form) {
    const auto begin = static_cast<std::uint32_t>(text.size());
    text += without_spaces(form);
    return tokens.emplace_back(Span{begin, static_cast<std::uint32_t>(text.size())});
  };
  for (const Sentence& sentence : all.sentences) {
    const auto begin = static_cast<std::uint32_t>(text.size());
    for_each_surface(all, sentence, [&](const Surface& surface) {
      const bool is_contracted = surface.contraction != nullptr && !splits_contractions;
      const Span whole = is_contracted ? append(surface.form) : Span();
      std::string spelled;
      for (std::uint32_t i = surface.tokens.begin; i < surface.tokens.end; ++i) {
        const Token& token = all.tokens[i];
        const std::string_view form = all.symbols[token.form];
        const Span span = is_contracted ? whole : append(form);
        words[i] = {span, span, token.head < 0 ? token.head : std::int64_t{sentence.tokens.begin} + token.head,
                    is_contracted};
        if (!is_contracted) continue;
        words[i].own.begin = whole.begin + static_cast<std::uint32_t>(spelled.size());
        words[i].own.end = whole.begin + static_cast<std::uint32_t>((spelled += form).size());
      }
      if (!is_contracted || spelled == std::string_view(text).substr(whole.begin)) return;
      for (std::uint32_t i = surface.tokens.begin; i < surface.tokens.end; ++i) words[i].own = whole;
    });
    sentences.push_back({begin, static_cast<std::uint32_t>(text.size())});
  }
}

void require_same_text(const ScoredText& gold, const ScoredText& system) {
  if (gold.text == system.text) return;
  const auto differing = std::mismatch(gold.text.begin(), gold.text.end(), system.text.begin(), system.text.end());
  const auto byte = static_cast<std::size_t>(differing.first - gold.text.begin());
  const Place expected = place_of(gold, byte);
  const Place found = place_of(system, byte);
  throw InputError(
      system.corpus->source, found.line,
      fmt::format("the texts differ: here is {}, where {}{} has {}; score an annotation of the same text", found.words,
                  gold.corpus->source, expected.line == 0 ? "" : fmt::format(":{}", expected.line), expected.words));
}

std::vector<std::int64_t> align_words(const ScoredText& gold, const ScoredText& system) {
  std::vector<std::int64_t> partners(system.words.size(), kUnaligned);
  Cursor g{gold.words};
  Cursor s{system.words};
  while (!g.is_done() && !s.is_done()) {
    if (!g->is_contracted && !s->is_contracted) {
      if (g->token.begin == s->token.begin && g->token.end == s->token.end) {
        partners[s.at++] = static_cast<std::int64_t>(g.at++);
      } else {
        ++(g->token.begin <= s->token.begin ? g : s).at;
      }
      continue;
    }
    const Span contraction = (g->is_contracted ? g : s)->token;
    Cursor& other = g->is_contracted ? s : g;
    if (!other->is_contracted && other->token.begin < contraction.begin) ++other.at;
    const std::size_t g_begin = g.at;
    const std::size_t s_begin = s.at;
    pass_contractions(g, s, std::max(contraction.end, contraction.begin + 1));
    if ((g.at - g_begin) * (s.at - s_begin) > kMostAlignedPairs) {
      throw InputError(system.corpus->source, place_of(system, contraction.begin).line,
                       "thousands of multiword tokens overlap those of the gold file; check their ranges");
    }
    pair_forms(lower_forms(gold, g_begin, g.at), lower_forms(system, s_begin, s.at),
               [&](std::size_t i, std::size_t j) { partners[s_begin + j] = static_cast<std::int64_t>(g_begin + i); });
  }
  return partners;
}

bool is_punctuation(const Annotation& annotation, const Token& token) {
  if (token.upos != 0) return annotation.tags[token.upos] == "PUNCT";
  const std::string_view tag = annotation.tags[token.xpos];
  if (tag == "HYPH" || tag == "NFP" || tag == "-LRB-" || tag == "-RRB-" || (tag.size() > 1 && tag[0] == '$'))
    return true;
  return tag != "#" && std::ranges::all_of(to_code_points(tag.empty() ? annotation.symbols[token.form] : tag),
                                           [](char32_t letter) { return letter == '`' || is_punctuation(letter); });
}

}  // namespace wortkern
