#include "wortkern/taggers/lexicon.hpp"

#include <algorithm>

#include "wortkern/annotate/lemmas/edit_script.hpp"

namespace wortkern {

Lexicon::Lexicon(const TagText& text) {
  std::unordered_map<std::string_view, std::uint32_t> numbers;
  for (std::size_t i = 0; i < text.words.size(); ++i) {
    const auto [entry, is_new] = numbers.try_emplace(text.words[i], words_.size());
    if (is_new) words_.emplace_back(text.words[i]);
    readings_.resize(words_.size());
    std::vector<Reading>& own = readings_[entry->second];
    const auto same = std::ranges::find(own, text.tags[i], &Reading::tag);
    ++(same == own.end() ? own.emplace_back(Reading{text.tags[i], 0}) : *same).count;
  }
  for (std::vector<Reading>& own : readings_) std::ranges::stable_sort(own, std::greater(), &Reading::count);
  for (const std::string& word : words_) numbers_.emplace(word, numbers_.size());
}

Lexicon::Lexicon(BinaryReader& reader, std::size_t tags) {
  reader.read(words_, readings_);
  reader.require(words_.size() == readings_.size() && !words_.empty());
  for (const std::vector<Reading>& own : readings_) {
    reader.require(!own.empty() && std::ranges::all_of(own, [&](Reading each) {
      return each.tag > 0 && each.tag < tags && each.count > 0;
    }));
  }
  numbers_.reserve(words_.size());
  for (std::uint32_t i = 0; i < words_.size(); ++i) numbers_.emplace(words_[i], i);
}

Lexicon::Readings Lexicon::operator[](std::string_view word) const {
  const auto found = numbers_.find(word);
  return found == numbers_.end() ? Readings() : readings_[found->second];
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
