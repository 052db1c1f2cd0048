#include "wortkern/formats/stored_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "wortkern/base/threads.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/corpus/excerpt.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

/// Saving a table again may change spacing and normal form.
std::string wording_of(std::string_view text) {
  std::string wording = on_one_line(to_nfc(trim(text)));
  wording.erase(std::unique(wording.begin(), wording.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
                wording.end());
  return wording;
}

/// A line for each column that has a value, with a tab after its name.
std::string context_of(const Corpus& corpus, const Document& document) {
  std::string context = document.group.empty() ? "" : fmt::format("group\t{}\n", on_one_line(document.group));
  for (std::size_t i = 0; i < document.metadata.size(); ++i) {
    if (!document.metadata[i].empty())
      context += fmt::format("{}\t{}\n", loose_key(corpus.metadata_names[i]), on_one_line(document.metadata[i]));
  }
  return context;
}

bool contradict(std::string_view first, std::string_view second) {
  while (!first.empty()) {
    std::string_view value = take_until(first, '\n');
    const std::string_view name = take_until(value, '\t');
    for (std::string_view rest = second; !rest.empty();) {
      if (std::string_view other = take_until(rest, '\n'); take_until(other, '\t') == name && other != value)
        return true;
    }
  }
  return false;
}

/// Pairs stored texts with documents of the same wording, in rounds from the surest evidence to the weakest.
void pair_up(std::vector<StoredText> stored, const std::vector<std::size_t>& candidates, const Corpus& corpus,
             bool has_own_ids, std::unordered_map<std::string, std::size_t>& document_of) {
  constexpr std::size_t kTooLongToRecur = 40;
  const bool is_unique = stored.size() == 1 && candidates.size() == 1;
  std::vector<std::string> contexts(candidates.size());
  std::ranges::transform(candidates, contexts.begin(),
                         [&](std::size_t i) { return context_of(corpus, corpus.documents[i]); });
  std::vector<bool> is_taken(candidates.size());
  enum Round : std::uint8_t { kById, kByOrder, kByContext, kByWording };
  for (const Round round : {kById, kByOrder, kByContext, kByWording}) {
    std::erase_if(stored, [&](const StoredText& text) {
      for (std::size_t k = 0, ordinal = 0; k < candidates.size(); ++k) {
        const Document& document = corpus.documents[candidates[k]];
        const bool fits =
            round == kByWording
                ? is_unique && (document.id == text.id || document.text.size() > kTooLongToRecur)
                : (round != kById || (has_own_ids && document.id == text.id)) && !contradict(text.context, contexts[k]);
        if (!fits || (round == kByOrder && ordinal++ != text.ordinal) || is_taken[k]) continue;
        is_taken[k] = true;
        document_of[text.number] = candidates[k];
        return true;
      }
      return false;
    });
  }
}

}  // namespace

StoredText describe_text(const Corpus& corpus, std::size_t document) {
  const Document& own = corpus.documents.at(document);
  const std::string wording = wording_of(own.text);
  const std::string context = context_of(corpus, own);
  const auto ordinal = std::ranges::count_if(std::span(corpus.documents).first(document), [&](const Document& other) {
    const bool may_be_equal =
        other.text.size() <= 2 * own.text.size() && trim(other.text).substr(0, 1) == trim(own.text).substr(0, 1);
    return may_be_equal && wording_of(other.text) == wording && context_of(corpus, other) == context;
  });
  return {"", wording, own.id, context, static_cast<std::size_t>(ordinal)};
}

std::unordered_map<std::string, std::size_t> find_stored_texts(std::vector<StoredText> stored, const Corpus& corpus) {
  std::unordered_map<std::string, std::pair<std::vector<StoredText>, std::vector<std::size_t>>> by_wording;
  for (StoredText& text : stored) {
    auto& sides = by_wording[text.wording];
    sides.first.push_back(std::move(text));
  }
  std::vector<std::vector<std::size_t>*> homes(corpus.documents.size());
  parallel_ranges(corpus.documents.size(), 1024, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      if (const auto found = by_wording.find(wording_of(corpus.documents[i].text)); found != by_wording.end())
        homes[i] = &found->second.second;
    }
  });
  for (std::size_t i = 0; i < homes.size(); ++i) {
    if (homes[i] != nullptr) homes[i]->push_back(i);
  }
  std::unordered_map<std::string, std::size_t> document_of;
  // IDs that just number the rows change when a row is put in.
  bool has_own_ids = false;
  for (std::size_t i = 0; i < homes.size() && !has_own_ids; ++i)
    has_own_ids = corpus.documents[i].id != std::to_string(i + 1);
  for (const auto& [wording, sides] : by_wording) pair_up(sides.first, sides.second, corpus, has_own_ids, document_of);
  return document_of;
}

}  // namespace wortkern
