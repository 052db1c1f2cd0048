#include "wortkern/taggers/gold/gold_standard.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "wortkern/base/error.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/surface.hpp"
#include "wortkern/taggers/gold/line_up.hpp"
#include "wortkern/taggers/tagged_files.hpp"

namespace wortkern {
namespace {

std::string place_text(Sheet::Place place) { return fmt::format("s{}w{}", place.first, place.second); }

std::vector<std::string_view> tags_along(const Corpus& base, const Corpus& other, const std::string& named,
                                         std::vector<std::string>& notes) {
  const Annotation& annotation = other.annotation;
  TagColumn column = tag_column(annotation, named);
  // Files of one column have no other.
  if (std::ranges::count(annotation.tokens, 0, column) == std::ssize(annotation.tokens))
    column = tag_column(annotation, "");
  if (std::ranges::count(annotation.tokens, 0, column) == std::ssize(annotation.tokens))
    throw InputError(other.source, 0, "holds no tags that can be read; in lines of word_TAG, give every word a tag");
  return line_up(base, other, column, notes);
}

}  // namespace

Review prepare_review(const std::vector<Corpus>& outputs, const std::optional<Corpus>& gold,
                      const ReviewOptions& options) {
  const auto asks_for_upos = [&](const Corpus& output) {
    return tag_column(output.annotation, options.column) == &Token::upos;
  };
  const std::string column = std::ranges::any_of(outputs, asks_for_upos) ? "upos" : "xpos";
  Review review{.sheet = {.tagset = options.tags, .column = column}};
  const Annotation& base = outputs.front().annotation;
  std::vector<std::vector<std::string_view>> guesses;
  for (const Corpus& output : outputs) {
    for (const std::string_view tag : guesses.emplace_back(tags_along(outputs.front(), output, column, review.notes)))
      review.sheet.tagset.emplace(tag);
    if (options.show_guesses) review.sheet.more_titles.push_back(output.source);
  }
  std::vector<std::string> ignored;
  const std::vector<std::string_view> right =
      gold ? tags_along(outputs.front(), *gold, column, ignored) : guesses.front();
  for (const std::string_view tag : right) review.sheet.tagset.emplace(tag);
  review.sheet.tagset.erase("");

  std::size_t number = 0;
  for (const Sentence& sentence : base.sentences) {
    std::vector<std::string> words;
    for (const Token& token : base.tokens_of(sentence))
      words.push_back(unescape_penn(std::string(base.symbols[token.form])));
    number += words.empty() ? 0 : 1;
    for (std::size_t w = 0; w < words.size(); ++w) {
      const std::size_t i = sentence.tokens.begin + w;
      Sheet::Row& row =
          review.sheet.rows[{number, w + 1}] = {words[w], context_of(words, w), std::string(guesses[0][i])};
      if (options.hard.contains(row.tag)) row.tag.clear();
      for (const auto& own : guesses) {
        if (own[i] != row.tag) row.tag.clear();
        if (options.show_guesses) row.more.emplace_back(own[i]);
        if (!right[i].empty() && !own[i].empty() && (gold || &own != guesses.data()))
          review.confusion.add(right[i], own[i]);
      }
      review.filled += row.tag.empty() ? 0 : 1;
      if (!gold || row.tag.empty() || right[i].empty()) continue;
      ++review.on_gold.words;
      review.on_gold.hits += row.tag == right[i] ? 1 : 0;
    }
  }
  return review;
}

Comparison compare_sheets(const Sheet& first, const Sheet& second) {
  for (const auto& [one, other] : {std::pair{&first, &second}, {&second, &first}}) {
    for (const auto& [place, row] : one->rows) {
      const auto same = other->rows.find(place);
      if (same != other->rows.end() && same->second.token == row.token) continue;
      throw InputError(one->source, row.line,
                       fmt::format("{} lacks the token '{}' at {}; both must be copies of one sheet", other->source,
                                   row.token, place_text(place)));
    }
  }
  Comparison comparison{
      .differences = {.more_titles = {first.source, second.source}, .tagset = first.tagset, .column = first.column}};
  std::vector<std::pair<std::string_view, std::string_view>> pairs;
  for (const auto& [place, row] : first.rows) {
    const std::string& other = second.rows.at(place).tag;
    pairs.emplace_back(row.tag, other);
    comparison.confusion.add(row.tag, other);
    if (row.tag != other) comparison.differences.rows[place] = {row.token, row.context, "", {row.tag, other}};
  }
  comparison.agreement = measure_agreement(pairs);
  return comparison;
}

void settle(Sheet& sheet, const Sheet& differences, const Sheet& decisions) {
  std::vector<std::string> open;
  for (const auto& [place, row] : differences.rows) {
    if (!decisions.rows.contains(place)) open.push_back(place_text(place));
  }
  if (!open.empty())
    throw InputError(decisions.source, 0,
                     fmt::format("has no decision for {}; write the differences again", listed(open)));
  for (const auto& [place, decision] : decisions.rows) {
    const auto row = sheet.rows.find(place);
    if (row == sheet.rows.end() || row->second.token != decision.token) {
      throw InputError(decisions.source, decision.line,
                       fmt::format("{} has no token '{}' at {}", sheet.source, decision.token, place_text(place)));
    }
    row->second.tag = decision.tag;
  }
}

Corpus sheet_to_corpus(const Sheet& sheet, TagColumn column) {
  Corpus corpus{.source = sheet.source};
  Annotation& annotation = corpus.annotation;
  Sheet::Place expected{1, 1};
  for (auto entry = sheet.rows.begin(); entry != sheet.rows.end(); ++entry) {
    const auto& [place, row] = *entry;
    const bool ends_sentence = std::next(entry) == sheet.rows.end() || std::next(entry)->first.first != place.first;
    const bool is_cut_short = ends_sentence && row.context.find_last_not_of(' ') != row.context.rfind(']');
    if (place != expected || is_cut_short) {
      throw InputError(
          sheet.source, row.line,
          fmt::format("the row for {} is missing; restore it",
                      place_text(place != expected ? expected : Sheet::Place{place.first, place.second + 1})));
    }
    annotation.tokens.emplace_back(Token{.form = annotation.symbols.intern(row.token)}).*column =
        annotation.intern_tag(row.tag);
    expected = ends_sentence ? Sheet::Place{place.first + 1, 1} : Sheet::Place{place.first, place.second + 1};
    if (!ends_sentence) continue;
    const auto count = static_cast<std::uint32_t>(place.first);
    corpus.documents.push_back({.id = std::to_string(count), .sentences = {count - 1, count}});
    spell_out(annotation, annotation.finish_sentence(), corpus.documents.back().text);
  }
  return corpus;
}

}  // namespace wortkern
