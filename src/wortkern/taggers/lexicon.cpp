#include "wortkern/taggers/lexicon.hpp"

#include <algorithm>

#include "wortkern/annotate/lemmas/edit_script.hpp"
#include "wortkern/memory/instances.hpp"

namespace wortkern {

Lexicon::Lexicon(const TagText& text) {
  for (std::size_t i = 0; i < text.words.size(); ++i) {
    const std::uint32_t place = place_for(text.words[i], words_.size());
    if (place == words_.size()) words_.emplace_back(text.words[i]);
    readings_.resize(words_.size());
    std::vector<Reading>& own = readings_[place];
    const auto same = std::ranges::find(own, text.tags[i], &Reading::tag);
    ++(same == own.end() ? own.emplace_back(Reading{text.tags[i], 0}) : *same).count;
  }
  for (std::vector<Reading>& own : readings_) std::ranges::stable_sort(own, std::greater(), &Reading::count);
}

Lexicon::Lexicon(BinaryReader& reader, std::size_t tags) {
  reader.read(words_, readings_);
  reader.require(words_.size() == readings_.size() && !words_.empty());
  for (const std::vector<Reading>& own : readings_) {
    reader.require(!own.empty() && std::ranges::all_of(own, [&](Reading each) {
      return each.tag > 0 && each.tag < tags && each.count > 0;
    }));
  }
  symbols_.reserve(words_.size(), 0);
  for (std::size_t place = 0; place < words_.size(); ++place) reader.require(place_for(words_[place], place) == place);
}

std::uint32_t Lexicon::place_for(std::string_view word, std::size_t next) {
  const Symbol symbol = symbols_.intern(word);
  place_of_symbol_.resize(symbols_.size());
  std::optional<std::uint32_t>& place = place_of_symbol_[symbol];
  if (!place) place = static_cast<std::uint32_t>(next);
  return *place;
}

std::optional<std::size_t> Lexicon::find(std::string_view word) const {
  const auto symbol = symbol_of(symbols_, word);
  return symbol ? place_of_symbol_[*symbol] : std::nullopt;
}

Lexicon::Readings Lexicon::operator[](std::string_view word) const {
  const auto place = find(word);
  return place ? readings(*place) : Readings();
}

Lexicon::Readings Lexicon::in_other_case(std::string_view word) const {
  for (const Casing casing : {Casing::kLower, Casing::kTitle}) {
    const std::string other = recase(word, casing);
    if (const Readings found = other == word ? Readings() : (*this)[other]; !found.empty()) return found;
  }
  return {};
}

std::size_t frequency(Lexicon::Readings readings) {
  std::size_t sum = 0;
  for (const Lexicon::Reading reading : readings) sum += reading.count;
  return sum;
}

}  // namespace wortkern
