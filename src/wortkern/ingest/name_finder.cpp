#include "wortkern/ingest/name_finder.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <iterator>

#include "wortkern/base/unicode.hpp"
#include "wortkern/ingest/name_words.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kMostPieces = 24;

std::string_view between(std::string_view text, std::size_t begin, std::size_t end) {
  return text.substr(begin, end - begin);
}

bool is_one_letter(std::string_view word) { return first_character_size(word) == word.size(); }

/// Whether one word may go on across this gap: a hyphen, also at the end of a line, or an apostrophe.
bool joins_pieces(std::string_view gap) {
  static const RE2 kJoint(R"([-‐‑¬][\s\x{A0}]*|['’ʼ´`])");
  return gap.empty() || (gap != " " && RE2::FullMatch(gap, kJoint));
}

/// Whether the parts of one name may stand on both sides of this gap.
bool joins_parts(std::string_view gap) {
  static const RE2 kGap(R"([-‐‑_.'’]?|,?[ \x{A0}]*| (?:\p{Lu}\.|v\.|von|von der|van|van der|van den|de|da|di|zu) )");
  return RE2::FullMatch(gap, kGap);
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

/// Makes one mention of two parts of the same person's name.
bool absorb(Mention& first, const Mention& second, std::string_view text) {
  if (first.ending > 0 || first.key == second.key || !joins_parts(between(text, first.end, second.begin))) return false;
  std::vector<std::size_t> both;
  std::ranges::set_intersection(first.people, second.people, std::back_inserter(both));
  // In "sagte Anna, klein sei es", the comma parts them.
  if (both.empty() || (first.may_be_word != second.may_be_word && text[first.end] == ',')) return false;
  const std::string_view doubt = first.may_be_word == second.may_be_word ? "" : "partly in lower case";
  first = {first.begin, second.end, std::move(both), second.ending, second.key, doubt, true};
  return true;
}

}  // namespace

NameFinder::NameFinder(const std::vector<Person>& people) {
  for (std::size_t i = 0; i < people.size(); ++i) {
    add_name(people[i].name, i);
    for (const std::string& alias : people[i].aliases) add_name(alias, i);
  }
}

void NameFinder::add_name(std::string_view name, std::size_t person) {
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
  }
  for (const std::string_view part : parts) {
    add(spelling_key(part), Kind::kPart, person);
    add(bare_key(part), Kind::kBare, person);
    for (const std::string_view other : parts) {
      if (other == part || parts.size() > kMostPieces) continue;
      add(spelling_key(part) + spelling_key(other), Kind::kJoined, person);
      add(bare_key(part) + bare_key(other), Kind::kJoined, person);
    }
  }
  add(spelling_key(name), Kind::kJoined, person);
}

void NameFinder::add(const std::string& key, Kind kind, std::size_t person) {
  if (key.empty()) return;
  Entry& entry = entries_[key];
  if (kind < entry.kind) entry = {kind};
  if (kind == entry.kind && (entry.people.empty() || entry.people.back() != person)) entry.people.push_back(person);
  longest_ = std::max(longest_, key.size());
}

bool NameFinder::match(std::string_view word, Mention& mention) const {
  const auto look_up = [&](const std::string& key, bool is_bare) {
    for (const std::string_view ending : {"", "s", "ns", "es", "ens", "sche", "schen", "scher", "sches", "schem"}) {
      if (key.size() <= ending.size() || !key.ends_with(ending)) continue;
      const std::string stem = key.substr(0, key.size() - ending.size());
      if (ending == "ns" && !stem.ends_with('e')) continue;
      if (ending.starts_with('e') && std::string_view("sxz").find(stem.back()) == std::string_view::npos) continue;
      if (ending.size() > 3 && stem.size() < 5) continue;  // "Tische" is not of "Ti"
      const auto found = entries_.find(stem);
      if (found == entries_.end()) continue;
      const bool keeps_ending =
          word.size() > ending.size() && spelling_key(word.substr(word.size() - ending.size())) == ending;
      mention.people = found->second.people;
      mention.ending = keeps_ending ? ending.size() : 0;
      mention.key = stem;
      mention.is_full = found->second.kind == Kind::kJoined;
      mention.doubt = is_bare || found->second.kind == Kind::kBare ? "differs in an umlaut" : "";
      return true;
    }
    return false;
  };
  const std::string key = spelling_key(word);
  return look_up(key, false) ||
         (std::ranges::any_of(word, [](char c) { return (c & 0x80) != 0; }) && look_up(bare_key(word), true));
}

bool NameFinder::match_glued(std::string_view word, bool is_address, Mention& mention) const {
  const std::string key = spelling_key(word);
  const std::size_t shortest = is_address ? 3 : 4;
  for (std::size_t size = std::min(key.size(), longest_); size >= shortest; --size) {
    for (std::size_t start = 0; start + size <= key.size(); ++start) {
      const auto found = entries_.find(key.substr(start, size));
      if (found == entries_.end()) continue;
      // Outside addresses, "Annahme" and "Kleinstadt" are words, but "amueller" and "muelleraufsatz" are not.
      const bool is_distinct = size > 4 && !is_also_a_word(found->first, "") &&
                               (start + size == key.size() || (start == 0 && (size > 5 || size + 1 == key.size())));
      const bool has_initial = start == 1 && start + size == key.size();
      if (!is_address && !is_distinct && !has_initial && found->second.kind != Kind::kJoined) continue;
      mention.people = found->second.people;
      mention.key = found->first;
      mention.doubt = "part of a file name or address";
      return true;
    }
  }
  return false;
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
    if (!is_spaced_out && !joins_pieces(gap)) break;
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
    if (count == 0 && !((is_glued || is_login) && match_glued(word(i), in_address, mention))) continue;
    mention.may_be_word = count == 1 && !is_glued && !mention.is_full && !runs[i].has_capital &&
                          (i == 0 || !is_form_of_address(spelling_key(word(i - 1))));
    if (count > 1 && !mention.is_full) mention.doubt = "written in pieces";
    i += std::max<std::size_t>(count, 1) - 1;
    if (mentions.empty() || !absorb(mentions.back(), mention, text)) mentions.push_back(std::move(mention));
  }
  return mentions;
}

}  // namespace wortkern
