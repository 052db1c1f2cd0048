#include "wortkern/ingest/name_finder.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "wortkern/base/unicode.hpp"
#include "wortkern/base/word_set.hpp"
#include "wortkern/ingest/name_words.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kMostPieces = 24;
constexpr std::size_t kLongestGluedWord = 255;

std::string_view between(std::string_view text, std::size_t begin, std::size_t end) {
  return text.substr(begin, end - begin);
}

bool is_one_letter(std::string_view word) { return first_character_size(word) == word.size(); }

/// Whether one word may go on across this gap: a hyphen, also at the end of a line, or an apostrophe.
bool joins_pieces(std::string_view gap) {
  static const RE2 kJoint(R"([-‐‑¬][\s\x{A0}]*|['’ʼ´`])");
  return gap.empty() || (gap != " " && RE2::FullMatch(gap, kJoint));
}

/// The stretch without white space around a word, within reason.
std::string_view chunk_around(std::string_view text, const Letters& run) {
  constexpr std::size_t kReach = 100;
  const auto is_inside = [&](std::size_t i) { return static_cast<unsigned char>(text[i]) > ' '; };
  std::size_t begin = run.begin;
  std::size_t end = run.end;
  while (begin > 0 && run.begin - begin < kReach && is_inside(begin - 1)) --begin;
  while (end < text.size() && end - run.end < kReach && is_inside(end)) ++end;
  return between(text, begin, end);
}

bool is_address(std::string_view chunk) {
  return chunk.find('@') != std::string_view::npos || chunk.find("://") != std::string_view::npos ||
         chunk.starts_with("www.");
}

bool is_file_name(std::string_view chunk) {
  static const RE2 kFileName(R"([_\\]|\.(?:docx?|odt|rtf|pdf|txt|html?|jpe?g|png)\b)");
  return chunk.find_first_of("._\\") < chunk.size() - 1 && RE2::PartialMatch(chunk, kFileName);
}

/// A title or cell such as "amueller" is more likely a login or a file's name than a word.
bool fills_line(std::string_view text, std::string_view chunk) {
  const auto begin = static_cast<std::size_t>(chunk.data() - text.data());
  const std::size_t end = begin + chunk.size();
  return (begin == 0 || text[begin - 1] == '\n') && (end == text.size() || text[end] == '\n');
}

std::string_view surname_of(const Person& person) {
  const std::string_view name = person.name;
  if (!person.surname.empty()) return person.surname;
  const std::size_t comma = name.find(',');
  return comma == std::string_view::npos ? name.substr(name.rfind(' ') + 1) : name.substr(0, comma);
}

bool takes_ending(const std::string& stem, std::string_view ending) {
  const bool takes_n = stem.size() > 4 && (stem.ends_with("er") || stem.ends_with("el")) && !is_also_a_word(stem, "");
  if (ending == "n") return takes_n;
  if (ending == "ns") return takes_n || stem.ends_with('e');
  if (ending == "sens") return stem.ends_with('s');
  if (ending.starts_with('e')) return std::string_view("sxz").find(stem.back()) != std::string_view::npos;
  return ending.size() <= 3 || stem.size() >= 5;  // "Tische" is not of "Ti"
}

}  // namespace

NameFinder::NameFinder(const std::vector<Person>& people) {
  for (std::size_t i = 0; i < people.size(); ++i) {
    add_name(people[i].name, surname_of(people[i]), i);
    for (const std::string& alias : people[i].aliases) add_name(alias, surname_of(people[i]), i);
  }
}

void NameFinder::add_name(std::string_view name, std::string_view surname, std::size_t person) {
  const std::vector<Letters> runs = find_letters(name);
  std::vector<std::string_view> parts;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Letters first = runs[i];
    const auto goes_on = [&] {
      const std::string_view gap = between(name, runs[i].end, runs[i + 1].begin);
      return gap.empty() || gap == "'" || gap == "’";
    };
    while (i + 1 < runs.size() && goes_on()) ++i;
    const std::string_view part = between(name, first.begin, runs[i].end);
    const std::string key = spelling_key(part);
    const bool is_filler = key.size() < 2 || is_form_of_address(key) || is_particle(key, first.has_capital);
    if (!is_filler || part.size() == name.size()) parts.push_back(part);
    // "O'Brien" is also called "Brien".
    const std::string_view last_piece = between(name, runs[i].begin, runs[i].end);
    if (runs[i].begin > runs[i - (first.begin == runs[i].begin ? 0 : 1)].end && runs[i].has_capital &&
        last_piece.size() > 3)
      parts.push_back(last_piece);
  }
  for (const std::string_view part : parts) {
    const bool is_surname = surname.find(part) != std::string_view::npos;
    add(spelling_key(part), Kind::kPart, person, is_surname);
    add(bare_key(part), Kind::kBare, person, is_surname);
    for (const std::string_view other : parts) {
      if (other == part || parts.size() > kMostPieces) continue;
      add(spelling_key(part) + spelling_key(other), Kind::kJoined, person);
      add(bare_key(part) + bare_key(other), Kind::kJoined, person);
      add_logins(spelling_key(part), spelling_key(other), person);
      add_logins(bare_key(part), bare_key(other), person);
    }
  }
  add(spelling_key(name), Kind::kJoined, person);
}

void NameFinder::add_logins(const std::string& part, const std::string& other, std::size_t person) {
  if (part.size() < 3 || other.empty()) return;
  const auto add_login = [&](const std::string& key, bool is_distinct) {
    Login& login = logins_[key];
    if (login.people.empty() || login.people.back() != person) login.people.push_back(person);
    login.is_distinct |= is_distinct && !is_also_a_word(part, "");
  };
  const std::string initial = other.substr(0, first_character_size(other));
  add_login(part + initial, part.size() >= 4 && !is_among(initial, " d e n r s t y "));  // these end words
  add_login(initial + part, part.size() >= 6);
}

void NameFinder::add(const std::string& key, Kind kind, std::size_t person, bool is_surname) {
  if (key.empty()) return;
  Entry& entry = entries_[key];
  if (kind < entry.kind) entry = {kind};
  if (kind == entry.kind && (entry.people.empty() || entry.people.back() != person)) entry.people.push_back(person);
  entry.is_surname |= is_surname;
  longest_ = std::max(longest_, key.size());
}

std::vector<NameFinder::Part> NameFinder::parts() const {
  std::vector<Part> parts;
  for (const auto& [key, entry] : entries_) {
    if (entry.kind != Kind::kJoined) parts.push_back({key, entry.people});
  }
  return parts;
}

bool NameFinder::match(std::string_view word, Mention& mention) const {
  const auto look_up = [&](const std::string& key, bool is_bare) {
    for (const std::string_view ending :
         {"", "s", "n", "ns", "es", "ens", "sens", "sche", "schen", "scher", "sches", "schem"}) {
      if (key.size() <= ending.size() || !key.ends_with(ending)) continue;
      const std::string stem = key.substr(0, key.size() - ending.size());
      const auto found = entries_.find(stem);
      if (found == entries_.end() || !takes_ending(stem, ending)) continue;
      const bool keeps_ending =
          word.size() > ending.size() && spelling_key(word.substr(word.size() - ending.size())) == ending;
      mention.people = found->second.people;
      mention.ending = keeps_ending ? ending.size() : 0;
      mention.key = stem;
      mention.is_full = found->second.kind == Kind::kJoined;
      mention.doubt = is_bare || found->second.kind == Kind::kBare ? "differs in an umlaut" : "";
      if (ending == "n") mention.doubt = "inflected, or a word";
      mention.is_inflected_adjective = ending == "es" && is_also_a_word(stem, "de");
      mention.has_given_name = mention.is_full || !found->second.is_surname;
      mention.ends_in_surname = mention.is_full || found->second.is_surname;
      return true;
    }
    return false;
  };
  const std::string key = spelling_key(word);
  return look_up(key, false) ||
         (std::ranges::any_of(word, [](char c) { return (c & 0x80) != 0; }) && look_up(bare_key(word), true));
}

bool NameFinder::match_login(std::string_view word, Setting setting, Mention& mention) const {
  const std::string key = spelling_key(word);
  const auto found = logins_.find(key);
  if (found == logins_.end()) return false;
  const bool is_word = is_also_a_word(key, "");
  if (is_word && setting < Setting::kFileName) return false;
  mention.people = found->second.people;
  mention.key = key;
  mention.doubt = "a name with an initial";
  mention.is_inside_word =
      setting == Setting::kText ? !found->second.is_distinct : is_word && setting != Setting::kAddress;
  return true;
}

/// "Annahme" and "Kleinstadt" are words, but "annaferien" and "briefklein" are not.
bool NameFinder::stands_out(std::string_view before, const std::string& name, std::string_view after) const {
  const bool is_distinct = name.size() >= 4 && !is_also_a_word(name, "");
  const auto is_separate = [&](std::string_view rest) {
    return rest.empty() || (is_distinct && rest.size() == 1) || is_file_word(rest) ||
           (rest.size() > 2 && entries_.contains(std::string(rest)));
  };
  if (is_separate(before) && is_separate(after)) return true;
  return is_distinct && ((after.empty() && (name.size() > 4 || before.size() >= 4)) ||
                         (is_separate(before) && (name.size() > 5 || after.size() >= 4)));
}

bool NameFinder::match_glued(std::string_view word, Setting setting, Mention& mention) const {
  std::string key;
  std::vector<std::size_t> offsets;  // in the word, for each byte of the key
  for (std::size_t at = 0, size = 0; at < word.size(); at += size) {
    size = first_character_size(word.substr(at));
    key += spelling_key(word.substr(at, size));
    offsets.resize(key.size(), at);
  }
  offsets.push_back(word.size());
  for (std::size_t size = std::min(key.size(), longest_); size >= 3; --size) {
    for (std::size_t start = 0; start + size <= key.size(); ++start) {
      const auto found = entries_.find(key.substr(start, size));
      if (found == entries_.end()) continue;
      const std::string_view before = between(key, 0, start);
      const std::string_view after = between(key, start + size, key.size());
      if (setting != Setting::kAddress && found->second.kind != Kind::kJoined &&
          !stands_out(before, found->first, after)) {
        mention.is_inside_word |= setting == Setting::kFileName;
        continue;
      }
      mention = {offsets[start], offsets[start + size], found->second.people, 0, found->first};
      return true;
    }
  }
  return false;
}

void NameFinder::find_inside(std::string_view word, std::size_t begin, Setting setting,
                             std::vector<Mention>& mentions) const {
  constexpr std::string_view kGlued = "part of a file name or address";
  if (word.empty() || word.size() > kLongestGluedWord) return;
  Mention mention{begin, begin + word.size()};
  if (setting != Setting::kText && match(word, mention)) {
    mention.doubt = kGlued;
    mentions.push_back(std::move(mention));
  } else if (match_login(word, setting, mention)) {
    mentions.push_back(std::move(mention));
  } else if (setting != Setting::kText && match_glued(word, setting, mention)) {
    find_inside(word.substr(0, mention.begin), begin, setting, mentions);
    mentions.push_back({begin + mention.begin, begin + mention.end, mention.people, 0, mention.key, kGlued});
    find_inside(word.substr(mention.end), begin + mention.end, setting, mentions);
  } else if (mention.is_inside_word) {
    mentions.push_back(std::move(mention));
  }
}

std::size_t NameFinder::match_runs(std::string_view text, const std::vector<Letters>& runs, std::size_t first,
                                   Mention& mention) const {
  const auto spelled = [&](std::size_t from, std::size_t to) { return between(text, runs[from].begin, runs[to].end); };
  std::size_t last = first;
  for (; last + 1 < runs.size() && last - first < kMostPieces; ++last) {
    if (spelled(first, last).size() > 4 * longest_) break;
    const std::string_view gap = between(text, runs[last].end, runs[last + 1].begin);
    const bool is_spaced_out = gap == " " && runs[last].end - runs[last].begin <= 2 &&
                               is_one_letter(spelled(last, last)) && is_one_letter(spelled(last + 1, last + 1));
    const bool follows_prefix = gap == " " && last == first && runs[last].end - runs[last].begin <= 3 &&
                                is_among(spelling_key(spelled(last, last)), " o d mc mac ");
    if (!is_spaced_out && !follows_prefix && !joins_pieces(gap)) break;
  }
  for (std::size_t count = last - first + 1; count > 0; --count) {
    if (!match(spelled(first, first + count - 1), mention)) continue;
    // The ending of "Anna's" is a run of its own.
    if (count > 1 && mention.ending == runs[first + count - 1].end - runs[first + count - 1].begin) continue;
    mention.end = runs[first + count - 1].end;
    return count;
  }
  return 0;
}

std::vector<Mention> NameFinder::find(std::string_view text, bool is_path) const {
  const std::vector<Letters> runs = find_letters(text);
  const auto word = [&](std::size_t i) { return between(text, runs[i].begin, runs[i].end); };
  std::vector<Mention> mentions;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const std::string_view chunk = chunk_around(text, runs[i]);
    const bool in_address = chunk.size() > word(i).size() && is_address(chunk);
    const bool is_glued = is_path || in_address || (chunk.size() > word(i).size() + 1 && is_file_name(chunk));
    Mention mention{runs[i].begin, runs[i].end};
    const std::size_t count = match_runs(text, runs, i, mention);
    const bool is_login = !runs[i].has_capital && fills_line(text, chunk);
    if (count == 0) {
      const Setting setting = in_address ? Setting::kAddress
                              : is_glued ? Setting::kFileName
                              : is_login ? Setting::kOwnLine
                                         : Setting::kText;
      if (setting != Setting::kText || !runs[i].has_capital) find_inside(word(i), runs[i].begin, setting, mentions);
      continue;
    }
    const std::string before = i == 0 ? "" : spelling_key(word(i - 1));
    if (before == "bei" || before == "die") mention.is_inflected_adjective = false;  // a family, as in "bei Weißes"
    mention.may_be_word = count == 1 && !is_glued && !mention.is_full &&
                          (!runs[i].has_capital || mention.is_inflected_adjective) && !is_form_of_address(before);
    mention.has_given_name |= is_form_of_address(before);  // "Frau Müller" is complete
    if (count > 1 && !mention.is_full) mention.doubt = "written in pieces";
    i += count - 1;
    mentions.push_back(std::move(mention));
  }
  return join_names(std::move(mentions), text);
}

}  // namespace wortkern
