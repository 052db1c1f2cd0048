// Two words that are one slip apart become equal when each loses at most one letter, so an index of the names less a
// letter finds all candidates.
#include "wortkern/ingest/near_names.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "wortkern/base/unicode.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kShortestStem = 3;
/// A shorter name is one slip away from too many words, and starts too many.
constexpr std::size_t kShortestTelling = 5;

constexpr auto kSuffixes = std::to_array<std::u32string_view>(
    {U"in",    U"ins",  U"innen", U"chen",   U"chens",  U"lein",   U"leins", U"i",
     U"is",    U"y",    U"ie",    U"sch",    U"sche",   U"schem",  U"schen", U"scher",
     U"sches", U"isch", U"ische", U"ischem", U"ischen", U"ischer", U"isches"});

/// Whether one letter is added, dropped or replaced, or two neighbours are swapped.
bool is_one_slip_apart(std::u32string_view a, std::u32string_view b) {
  for (; !a.empty() && !b.empty() && a.front() == b.front(); b.remove_prefix(1)) a.remove_prefix(1);
  for (; !a.empty() && !b.empty() && a.back() == b.back(); b.remove_suffix(1)) a.remove_suffix(1);
  return (a.size() <= 1 && b.size() <= 1) || (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

/// For words one slip apart: whether it swaps or doubles letters, as fingers do.
bool is_typing_slip(std::u32string a, std::u32string b) {
  for (std::u32string* word : {&a, &b}) word->erase(std::unique(word->begin(), word->end()), word->end());
  return a == b || (a.size() == b.size() && std::ranges::is_permutation(a, b));
}

void add_people(const std::vector<std::size_t>& people, std::size_t letters, NearName& near) {
  std::vector<std::size_t> all;
  std::ranges::set_union(near.mention.people, people, std::back_inserter(all));
  near.mention.people = std::move(all);
  near.letters = std::max(near.letters, letters);
}

}  // namespace

NearNames::NearNames(const NameFinder& finder) {
  for (NameFinder::Part& part : finder.parts()) {
    const std::u32string letters = to_code_points(part.key);
    index_.emplace(letters, names_.size());
    for (std::size_t i = 0; letters.size() >= kShortestTelling && i < letters.size(); ++i)
      index_.emplace(std::u32string(letters).erase(i, 1), names_.size());
    names_.push_back({letters, std::move(part.people)});
    longest_ = std::max(longest_, letters.size());
  }
}

bool NearNames::match_whole(const std::u32string& key, NearName& near) const {
  for (auto [entry, end] = index_.equal_range(key); entry != end; ++entry) {
    if (const Name& name = names_[entry->second]; name.letters == key) add_people(name.people, key.size(), near);
  }
  return !near.mention.people.empty();
}

bool NearNames::match_derived(const std::u32string& key, NearName& near) const {
  for (const std::u32string_view suffix : kSuffixes) {
    if (key.size() < suffix.size() + kShortestStem || !key.ends_with(suffix)) continue;
    const std::u32string stem = key.substr(0, key.size() - suffix.size());
    const bool is_doubled = stem.size() > kShortestStem && stem.back() == stem[stem.size() - 2];  // "Timmi"
    if (!match_whole(stem, near) && !(is_doubled && match_whole(stem.substr(0, stem.size() - 1), near))) continue;
    near.mention.ending = suffix.size();
    near.is_telling = suffix.size() > 2 || suffix == U"in";  // "Stefanie" is not Stefan
    return true;
  }
  return false;
}

bool NearNames::match_misspelled(const std::u32string& key, NearName& near) const {
  if (key.size() + 1 < kShortestTelling || key.size() > longest_ + 1) return false;
  for (std::size_t i = 0; i <= key.size(); ++i) {
    for (auto [entry, end] = index_.equal_range(std::u32string(key).erase(i, 1)); entry != end; ++entry) {
      const Name& name = names_[entry->second];
      if (name.letters.size() < kShortestTelling || !is_one_slip_apart(key, name.letters)) continue;
      add_people(name.people, name.letters.size(), near);
      near.is_telling |= is_typing_slip(key, name.letters);
    }
  }
  return !near.mention.people.empty();
}

bool NearNames::match_compound(const std::u32string& key, NearName& near) const {
  for (std::size_t size = kShortestTelling; size <= longest_ && size + kShortestStem <= key.size(); ++size)
    match_whole(key.substr(0, size), near);
  return !near.mention.people.empty();
}

bool NearNames::match(std::string_view word, NearName& near) const {
  using enum NearName::Kind;
  const std::u32string spelled = to_code_points(spelling_key(word));
  const std::u32string bare = to_code_points(bare_key(word));
  const auto fits = [&](NearName::Kind kind, auto matcher, std::size_t ending) {
    near = {kind, 0, {.begin = near.mention.begin, .end = near.mention.end, .ending = ending}};
    return (this->*matcher)(spelled.substr(0, spelled.size() - ending), near) ||
           (bare != spelled && (this->*matcher)(bare.substr(0, bare.size() - ending), near));
  };
  if (!fits(kDerived, &NearNames::match_derived, 0) &&
      !(spelled.ends_with(U's') && fits(kMisspelled, &NearNames::match_misspelled, 1)) &&
      !fits(kMisspelled, &NearNames::match_misspelled, 0) && !fits(kCompound, &NearNames::match_compound, 0))
    return false;
  // The ending was counted in letters, and is to be kept by its bytes.
  const std::string_view ending = word.substr(word.size() - std::min(word.size(), near.mention.ending));
  if (std::ranges::any_of(ending, [](char c) { return (c & 0x80) != 0; })) near.mention.ending = 0;
  return true;
}

bool NearNames::follows_initial(std::string_view word) const {
  const std::u32string key = to_code_points(spelling_key(word));
  NearName near;
  return key.size() > kShortestTelling + 1 && match_misspelled(key.substr(1), near);
}

std::vector<NearName> NearNames::find(std::string_view text, const std::vector<Mention>& known) const {
  std::vector<NearName> found;
  for (const Letters& run : find_letters(text)) {
    if (run.end - run.begin <= kShortestStem || touches(known, run.begin, run.end)) continue;
    NearName near{.mention = {run.begin, run.end}};
    if (match(text.substr(run.begin, run.end - run.begin), near)) found.push_back(std::move(near));
  }
  return found;
}

}  // namespace wortkern
