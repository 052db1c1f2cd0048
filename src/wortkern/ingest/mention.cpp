#include "wortkern/ingest/mention.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace wortkern {
namespace {

std::string_view gap_between(const Mention& first, const Mention& second, std::string_view text) {
  return text.substr(first.end, second.begin - first.end);
}

bool are_one_name(const Mention& first, const Mention& second, std::string_view text) {
  // In "gab Anna Müller Annas Heft", a new name starts.
  const bool starts_anew =
      first.ends_in_surname && second.has_given_name && (first.has_given_name || second.ending > 0);
  return !starts_anew && joins_parts(gap_between(first, second, text));
}

/// A comma parts two mentions, unless they are a bare surname and a bare given name, as in a register.
bool are_inverted_name(const Mention& first, const Mention& second, std::string_view text) {
  static const RE2 kComma(R"(,[ \x{A0}]*)");
  static const RE2 kGenitive(R"(^['’´`][sS]\b)");
  return first.ends_in_surname && !first.has_given_name && !second.ends_in_surname && second.ending == 0 &&
         first.may_be_word == second.may_be_word && RE2::FullMatch(gap_between(first, second, text), kComma) &&
         !RE2::PartialMatch(text.substr(second.end, 5), kGenitive);
}

/// Makes one mention of two parts of the same person's name.
bool absorb(Mention& first, const Mention& second) {
  if (first.ending > 0 || first.key == second.key || first.is_inside_word || second.is_inside_word) return false;
  std::vector<std::size_t> both = people_of_both(first, second);
  if (both.empty()) return false;
  const std::string_view doubt = first.may_be_word == second.may_be_word ? "" : "partly in lower case";
  const bool has_given_name = first.has_given_name || second.has_given_name;
  first = {first.begin,   second.end, std::move(both),
           second.ending, second.key, first.end == second.begin && !first.doubt.empty() ? first.doubt : doubt,
           true};
  first.has_given_name = has_given_name;
  first.ends_in_surname = second.ends_in_surname;
  return true;
}

template <class Test>
std::vector<Mention> merged(std::vector<Mention> mentions, std::string_view text, Test belong_together) {
  std::vector<Mention> result;
  for (Mention& mention : mentions) {
    if (result.empty() || !belong_together(result.back(), mention, text) || !absorb(result.back(), mention))
      result.push_back(std::move(mention));
  }
  return result;
}

}  // namespace

bool joins_parts(std::string_view gap) {
  static const RE2 kGap(R"([-‐‑_.'’]?|[ \x{A0}]*| (?:\p{Lu}\.|v\.|von|von der|van|van der|van den|de|da|di|zu) )");
  return RE2::FullMatch(gap, kGap);
}

bool touches(const std::vector<Mention>& mentions, std::size_t begin, std::size_t end) {
  const auto next = std::ranges::upper_bound(mentions, begin, {}, &Mention::end);
  return next != mentions.end() && next->begin < end;
}

std::vector<std::size_t> people_of_both(const Mention& first, const Mention& second) {
  std::vector<std::size_t> both;
  std::ranges::set_intersection(first.people, second.people, std::back_inserter(both));
  return both;
}

std::vector<Mention> join_names(std::vector<Mention> parts, std::string_view text) {
  return merged(merged(std::move(parts), text, are_one_name), text, are_inverted_name);
}

}  // namespace wortkern
