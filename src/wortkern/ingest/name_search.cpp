#include "wortkern/ingest/name_search.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "wortkern/base/unicode.hpp"
#include "wortkern/base/word_set.hpp"
#include "wortkern/ingest/name_words.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kLongestCell = 40;

std::string_view text_of(const Mention& mention, std::string_view text) {
  return text.substr(mention.begin, mention.end - mention.begin);
}

/// The mention beside `near` that is another part of the same name, as in "Anna Mülller"; null if there is none.
Mention* other_part(const Mention& near, std::vector<Mention>& mentions, std::string_view text) {
  const auto are_one = [&](const Mention& first, const Mention& second) {
    return first.ending == 0 && !first.is_full && !second.is_full && !first.is_inside_word && !second.is_inside_word &&
           !first.may_be_word && !second.may_be_word && !people_of_both(first, second).empty() &&
           joins_parts(text.substr(first.end, second.begin - first.end));
  };
  const auto next = std::ranges::upper_bound(mentions, near.begin, {}, &Mention::begin);
  if (next != mentions.begin() && are_one(next[-1], near)) return &next[-1];
  return next != mentions.end() && are_one(near, *next) ? &*next : nullptr;
}

std::string_view doubt_of(NearName::Kind kind) {
  return kind == NearName::Kind::kMisspelled ? "one letter from a name" : "made from a name";
}

}  // namespace

bool NameSearch::is_common(std::string_view word) const {
  constexpr std::uint8_t kOfNamesAndRareWords = 2;
  const std::uint8_t standing = lexicon_.standing(word);
  return standing > 0 && standing != kOfNamesAndRareWords;
}

NameSearch::Verdict NameSearch::judge(const NearName& near, std::string_view word, std::string_view tag,
                                      Named named) const {
  using enum NearName::Kind;
  const bool is_known = lexicon_.standing(word) > 0;
  const bool is_beside_name = named == Named::kBeside;
  const bool is_noun = is_among(tag, " PROPN NOUN ");
  if (near.kind == kCompound) return is_known || !(is_noun || tag.empty()) ? Verdict::kWord : Verdict::kOpen;
  if (is_function_word(spelling_key(word), "")) return Verdict::kWord;
  if (is_common(word)) {
    if (tag == "PROPN") return is_beside_name ? Verdict::kName : Verdict::kOpen;
    return near.kind == kDerived && is_noun ? Verdict::kOpen : Verdict::kWord;
  }
  if (is_beside_name) return Verdict::kName;
  // The lexicon has no function words.
  if (is_among(tag, " DET PRON ADP AUX CCONJ SCONJ PART ") && !near.is_telling) return Verdict::kWord;
  if (is_known && is_among(tag, " ADJ ADV VERB ") && !near.is_telling) return Verdict::kWord;
  if (is_known || lexicon_.empty() || (!near.is_telling && named == Named::kNowhere)) return Verdict::kOpen;
  // The lexicon lacks many a word, such as "copper" beside Cooper.
  const bool is_small = fold_case(word) == word;
  const bool is_thing = tag == "NOUN" && (near.kind == kDerived || !nouns_look_like_names_);
  if (named == Named::kNowhere ? is_small || is_thing : is_small && tag != "PROPN") return Verdict::kOpen;
  const bool is_long = near.letters >= (near.kind == kDerived ? 5 : 6);
  return is_long && (tag == "PROPN" || tag.empty() || near.is_telling) ? Verdict::kName : Verdict::kOpen;
}

std::vector<Mention> NameSearch::in_text(std::string_view text, const TagAt& tag_at) const {
  std::vector<Mention> mentions = finder_.find(text);
  std::set<std::size_t> present;
  for (const Mention& mention : mentions) {
    if (!mention.may_be_word && !mention.is_inside_word) present.insert(mention.people.begin(), mention.people.end());
  }
  std::vector<Mention> added;
  for (NearName& near : near_.find(text, mentions)) {
    Mention& own = near.mention;
    Mention* other = other_part(own, mentions, text);
    const bool is_present =
        std::ranges::any_of(own.people, [&](std::size_t person) { return present.contains(person); });
    const Named named = other != nullptr ? Named::kBeside : (is_present ? Named::kElsewhere : Named::kNowhere);
    const Verdict verdict =
        judge(near, text_of(own, text), tag_at ? tag_at(own.begin) : (text.size() <= kLongestCell ? "" : "X"), named);
    if (verdict == Verdict::kName && other != nullptr) {
      *other = {std::min(own.begin, other->begin),
                std::max(own.end, other->end),
                people_of_both(own, *other),
                (own.end > other->end ? own : *other).ending,
                other->key,
                doubt_of(near.kind),
                true};
    } else if (verdict != Verdict::kWord) {
      own.doubt = doubt_of(near.kind);
      own.is_inside_word = verdict == Verdict::kOpen;
      own.is_guess = true;
      added.push_back(std::move(own));
    }
  }
  std::ranges::move(added, std::back_inserter(mentions));
  std::ranges::stable_sort(mentions, {}, &Mention::begin);
  return mentions;
}

std::vector<Mention> NameSearch::doubts_in_path(std::string_view path) const {
  const std::vector<Mention> names = in_path(path);
  std::vector<Mention> doubts;
  std::ranges::copy_if(names, std::back_inserter(doubts), &Mention::is_inside_word);
  for (NearName& own : near_.find(path, names)) doubts.push_back(std::move(own.mention));
  for (const Letters& run : find_letters(path)) {
    if (touches(names, run.begin, run.end) || !near_.follows_initial(path.substr(run.begin, run.end - run.begin)))
      continue;
    if (std::ranges::count(doubts, run.begin, &Mention::begin) == 0) doubts.push_back({run.begin, run.end});
  }
  std::erase_if(doubts, [&](const Mention& mention) {
    const std::string_view word = text_of(mention, path);
    const bool is_extension = path.substr(0, mention.begin).ends_with('.') && mention.end == path.size();
    const bool is_derived = word.ends_with("in") && !finder_.find(word.substr(0, word.size() - 2)).empty();
    const bool is_beside_name = std::ranges::any_of(names, [&](const Mention& name) {
      return !name.is_inside_word && !name.is_full && !people_of_both(name, mention).empty();
    });
    return is_extension || is_file_word(spelling_key(word)) ||
           (is_common(word) && !is_derived && (mention.is_inside_word || !is_beside_name));
  });
  std::ranges::sort(doubts, {}, &Mention::begin);
  return doubts;
}

}  // namespace wortkern
