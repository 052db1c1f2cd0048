#include "wortkern/formats/labels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/classes.hpp"
#include "wortkern/formats/table.hpp"

namespace wortkern {
namespace {

struct Spelling {
  std::string text;
  std::size_t count = 0;
};

void merge(Corpus& corpus, std::string Document::*field, std::string_view noun,
           std::unordered_map<std::string, std::string>& earlier) {
  constexpr std::size_t kMostRemembered = 100'000;
  std::vector<std::vector<Spelling>> values;  // in order of first use, so that ties and notes do not vary
  std::unordered_map<std::string, std::size_t> by_key;
  std::unordered_map<std::string, std::pair<std::size_t, std::size_t>> by_spelling;
  for (const Document& document : corpus.documents) {
    const std::string& text = document.*field;
    const auto [place, added] = by_spelling.try_emplace(text);
    if (added) {
      const std::size_t value = by_key.try_emplace(label_key(text), values.size()).first->second;
      if (value == values.size()) values.emplace_back();
      place->second = {value, values[value].size()};
      values[value].push_back({text});
    }
    ++values[place->second.first][place->second.second].count;
  }

  std::vector<std::string> chosen;
  std::vector<std::string> merges;
  for (const std::vector<Spelling>& spellings : values) {
    const std::string& usual = std::ranges::max_element(spellings, {}, &Spelling::count)->text;
    chosen.push_back(to_nfc(without_zero_fraction(trim(usual))));
    const std::string key = label_key(usual);
    const auto known = earlier.find(key);
    const bool differs = known != earlier.end() && known->second != chosen.back();
    if (differs) chosen.back() = known->second;
    if (earlier.size() < kMostRemembered) earlier.try_emplace(key, chosen.back());
    if ((spellings.size() == 1 && !differs) || chosen.back().empty()) continue;
    std::vector<std::string> others;
    for (const Spelling& spelling : spellings) {
      if (spelling.text != chosen.back()) others.push_back(in_quotes(spelling.text));
    }
    merges.push_back(fmt::format("Merged the {}{} {} into {}.", noun, others.size() == 1 ? "" : "s", listed(others),
                                 in_quotes(chosen.back())));
  }
  for (Document& document : corpus.documents) document.*field = chosen[by_spelling[document.*field].first];

  constexpr std::size_t kMostNotes = 20;
  if (const std::size_t count = merges.size(); count > kMostNotes) {
    merges.resize(kMostNotes);
    merges.push_back(fmt::format("Merged the spellings of {} more.", counted(count - kMostNotes, noun)));
  }
  corpus.notes.insert(corpus.notes.end(), merges.begin(), merges.end());
}

}  // namespace

void merge_spellings(Corpus& corpus, ChosenSpellings& earlier) {
  merge(corpus, &Document::label, "label", earlier.labels);
  merge(corpus, &Document::group, "group", earlier.groups);
}

}  // namespace wortkern
