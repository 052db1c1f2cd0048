#include "wortkern/words/letters.hpp"

#include <algorithm>
#include <bit>

#include "wortkern/annotate/lemmas/edit_script.hpp"
#include "wortkern/annotate/stable_hash.hpp"
#include "wortkern/base/unicode.hpp"

namespace wortkern {

std::u32string lower_letters(std::string_view word) { return to_code_points(recase(word, Casing::kLower)); }

bool is_capitalized(std::string_view word) { return recase(word, Casing::kLowerFirst) != word; }

std::uint64_t hash_letters(std::u32string_view letters) {
  std::uint64_t hash = 0;
  for (std::size_t i = letters.size(); i-- > 0;) hash = mix(hash, letters[i]);
  return hash;
}

std::vector<std::uint64_t> ending_hashes(std::u32string_view letters) {
  std::vector<std::uint64_t> hashes{0};
  hashes.reserve(letters.size() + 2);
  for (std::size_t i = letters.size(); i-- > 0;) hashes.push_back(mix(hashes.back(), letters[i]));
  hashes.push_back(mix(hashes.back(), 0));
  return hashes;
}

std::uint8_t count_band(std::size_t count) { return std::min<std::size_t>(std::bit_width(count), 6); }

}  // namespace wortkern
