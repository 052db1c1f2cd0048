// MinHash with bands (Broder 1997) proposes pairs, and their exact Jaccard similarity decides.
#include "wortkern/study/near_duplicates.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <utility>

#include "wortkern/base/random.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/base/unicode.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kShingle = 5;
constexpr std::size_t kBands = 12;
constexpr std::size_t kBandSize = 5;
constexpr std::size_t kMostTries = 8;

using Shingles = std::vector<std::uint32_t>;

Shingles shingles_of(std::string_view text) {
  const std::string key = loose_key(text);
  const std::size_t size = std::min(key.size(), kShingle);
  Shingles shingles(key.size() - size + 1);
  for (std::size_t i = 0; i < shingles.size(); ++i) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, key.data() + i, size);
    shingles[i] = Random(bytes).next();
  }
  return shingles;
}

std::array<std::uint64_t, kBands> band_keys(const Shingles& shingles) {
  std::array<std::uint64_t, kBands> keys{};
  Random random(1);
  for (std::size_t i = 0; i < kBands * kBandSize; ++i) {
    const auto factor = static_cast<std::uint32_t>(random.next() | 1U);
    std::uint32_t least = 0xFFFFFFFF;
    for (const std::uint32_t shingle : shingles) least = std::min(least, shingle * factor);
    keys[i / kBandSize] = Random(keys[i / kBandSize] ^ least).next();
  }
  return keys;
}

bool are_alike(const Shingles& first, const Shingles& second) {
  Shingles shared;
  std::ranges::set_intersection(first, second, std::back_inserter(shared));
  return 5 * shared.size() >= 4 * (first.size() + second.size() - shared.size());
}

}  // namespace

std::vector<bool> has_near_duplicate(std::span<const std::string_view> texts, std::span<const std::uint32_t> sides) {
  std::vector<std::array<std::uint64_t, kBands>> keys(texts.size());
  parallel_ranges(texts.size(), 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) keys[i] = band_keys(shingles_of(texts[i]));
  });
  std::vector<Shingles> sets(texts.size());
  const auto set_of = [&](std::size_t i) -> const Shingles& {
    if (sets[i].empty()) {
      std::ranges::sort(sets[i] = shingles_of(texts[i]));
      sets[i].erase(std::unique(sets[i].begin(), sets[i].end()), sets[i].end());
    }
    return sets[i];
  };
  struct Member {
    std::uint64_t key;
    std::uint32_t side;
    std::uint32_t text;
  };
  const auto place = [](const Member& member) { return std::pair(member.key, member.side); };
  std::vector<bool> found(texts.size());
  std::vector<Member> members(texts.size());
  for (std::size_t band = 0; band < kBands; ++band) {
    for (std::uint32_t i = 0; i < texts.size(); ++i) members[i] = {keys[i][band], sides[i], i};
    std::ranges::stable_sort(members, {}, place);
    for (const Member& own : members) {
      const auto try_from = [&](auto other, auto end) {
        for (std::size_t tries = 0; other != end && other->key == own.key && !found[own.text] && tries < kMostTries;
             ++other, ++tries) {
          if (are_alike(set_of(own.text), set_of(other->text))) found[own.text] = found[other->text] = true;
        }
      };
      try_from(std::ranges::upper_bound(members, place(own), {}, place), members.end());
      try_from(std::reverse_iterator(std::ranges::lower_bound(members, place(own), {}, place)), members.rend());
    }
  }
  return found;
}

}  // namespace wortkern
