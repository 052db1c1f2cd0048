#include "wortkern/annotate/lemmas/edit_script.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <cstddef>

#include "wortkern/base/unicode.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kMostInnerLetters = 2;
/// In bytes from the end of the stem.
constexpr std::size_t kReachOfSoundChange = 8;
/// The search for an inner change is quadratic.
constexpr std::size_t kLongestWordWithInnerChange = 64;

std::string to_utf8(std::u32string_view letters) {
  std::string text;
  for (const char32_t letter : letters) append_utf8(text, letter);
  return text;
}

std::size_t shared_start(std::u32string_view a, std::u32string_view b) {
  return static_cast<std::size_t>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
}

/// Replaces `best` by a script with this casing that keeps more letters than `most_kept`, if there is one.
void improve(std::string_view word, std::string_view target, Casing casing, EditScript& best,
             std::ptrdiff_t& most_kept) {
  const std::u32string from = to_code_points(recase(word, casing));
  const std::u32string to = to_code_points(target);
  const std::u32string_view a = from;
  const std::u32string_view b = to;
  const std::size_t start = shared_start(a, b);
  // In halves: an inner change must keep more than a change of the ending alone, also in another casing.
  if (const auto kept = static_cast<std::ptrdiff_t>(2 * start); kept > most_kept) {
    best = {.casing = casing, .old_ending = to_utf8(a.substr(start)), .new_ending = to_utf8(b.substr(start))};
    most_kept = kept;
  }
  if (a.size() > kLongestWordWithInnerChange || start == std::min(a.size(), b.size())) return;
  std::string result;
  for (std::size_t at = 0; at <= start; ++at) {
    for (std::size_t old_size = 1; old_size <= kMostInnerLetters && at + old_size < a.size(); ++old_size) {
      for (std::size_t new_size = 0; new_size <= kMostInnerLetters && at + new_size < b.size(); ++new_size) {
        const std::size_t middle = shared_start(a.substr(at + old_size), b.substr(at + new_size));
        const auto kept = static_cast<std::ptrdiff_t>(2 * (at + middle)) - 1;
        if (middle == 0 || kept <= most_kept || (new_size == 0 && old_size == 1)) continue;
        EditScript script{.casing = casing,
                          .old_inner = to_utf8(a.substr(at, old_size)),
                          .new_inner = to_utf8(b.substr(at, new_size)),
                          .old_ending = to_utf8(a.substr(at + old_size + middle)),
                          .new_ending = to_utf8(b.substr(at + new_size + middle))};
        // What is dropped, such as "ge", mostly stands early; what is changed, such as an umlaut, stands late.
        for (const bool at_first : {new_size == 0, false}) {
          script.at_first = at_first;
          if (!script.apply(word, result) || result != target) continue;
          best = script;
          most_kept = kept;
          break;
        }
      }
    }
  }
}

}  // namespace

std::string recase(std::string_view word, Casing casing) {
  if (casing == Casing::kKeep) return std::string(word);
  std::string result;
  for (const char32_t letter : to_code_points(word)) {
    const bool is_first = result.empty();
    const auto code = static_cast<UChar32>(letter);
    if (is_first && casing == Casing::kTitle) {
      append_utf8(result, static_cast<char32_t>(u_totitle(code)));
    } else {
      append_utf8(result, is_first || casing != Casing::kLowerFirst ? static_cast<char32_t>(u_tolower(code)) : letter);
    }
  }
  return result;
}

EditScript EditScript::between(std::string_view word, std::string_view target) {
  EditScript best;
  if (word == target) return best;
  std::ptrdiff_t most_kept = -1;
  for (std::uint8_t casing = 0; casing < kCasings; ++casing) improve(word, target, Casing{casing}, best, most_kept);
  return best;
}

bool EditScript::apply(std::string_view word, std::string& result) const {
  if (casing == Casing::kKeep) {
    result = word;
  } else {
    result = recase(word, casing);
  }
  if (!result.ends_with(old_ending)) return false;
  result.resize(result.size() - old_ending.size());
  if (!old_inner.empty()) {
    const std::size_t at = at_first ? result.find(old_inner) : result.rfind(old_inner);
    if (at == std::string::npos || (!new_inner.empty() && result.size() - at > kReachOfSoundChange)) return false;
    result.replace(at, old_inner.size(), new_inner);
  }
  result += new_ending;
  return !result.empty();
}

void EditScript::save(BinaryWriter& writer) const {
  writer.write(casing, static_cast<std::uint8_t>(at_first), old_inner, new_inner, old_ending, new_ending);
}

void EditScript::load(BinaryReader& reader) {
  std::uint8_t first = 0;
  reader.read(casing, first, old_inner, new_inner, old_ending, new_ending);
  reader.require(static_cast<std::uint8_t>(casing) < kCasings);
  at_first = first != 0;
}

}  // namespace wortkern
