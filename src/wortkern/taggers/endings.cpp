#include "wortkern/taggers/endings.hpp"

#include <algorithm>
#include <numeric>

#include "wortkern/annotate/stable_hash.hpp"
#include "wortkern/memory/counting_sort.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kLongestEnding = 6;

/// Stops when `visit(key)` is false.
template <class Visit>
void for_each_ending(std::string_view word, const Visit& visit) {
  const std::uint64_t shape = hash_text(word_shape(word));
  if (!visit(0)) return;
  for (std::size_t size = 0; size <= kLongestEnding; ++size) {
    const std::string_view ending = last_letters(word, size);
    if (!visit(mix(hash_folded(ending), shape)) || ending.size() == word.size()) return;
  }
}

}  // namespace

Endings::Endings(const Lexicon& lexicon) {
  std::vector<std::uint32_t> endings;
  std::vector<Tag> tags;
  numbers_.reset(lexicon.words().size());
  for (std::size_t place = 0; place < lexicon.words().size(); ++place) {
    const Lexicon::Readings readings = lexicon.readings(place);
    // A tiny lexicon may have no rare words.
    if (frequency(readings) > kRare && lexicon.words().size() > 100) continue;
    for_each_ending(lexicon.words()[place], [&](std::uint64_t key) {
      const std::uint32_t ending = numbers_.number(key);
      for (const Lexicon::Reading reading : readings) {
        endings.push_back(ending);
        tags.push_back(static_cast<Tag>(reading.tag));
      }
      return true;
    });
  }
  std::vector<std::uint32_t> order(endings.size());
  std::iota(order.begin(), order.end(), 0);
  if (!tags.empty()) counting_sort(order, tags, std::ranges::max(tags) + 1);
  counting_sort(order, endings, numbers_.size());
  for (const std::uint32_t i : order) {
    const bool is_new = endings[i] == starts_.size();
    if (is_new) starts_.push_back(static_cast<std::uint32_t>(counts_.size()));
    if (is_new || counts_.back().tag != tags[i]) counts_.push_back({tags[i], 0});
    ++counts_.back().count;
  }
  starts_.push_back(static_cast<std::uint32_t>(counts_.size()));
}

std::vector<Lexicon::Readings> Endings::operator[](std::string_view word) const {
  std::vector<Lexicon::Readings> fitting;
  fitting.reserve(kLongestEnding + 2);
  for_each_ending(word, [&](std::uint64_t key) {
    const auto ending = numbers_.find(key);
    if (ending) fitting.emplace_back(counts_.data() + starts_[*ending], counts_.data() + starts_[*ending + 1]);
    return ending.has_value();
  });
  return fitting;
}

}  // namespace wortkern
