#include "wortkern/annotate/lemmas/hashed_table.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace wortkern {

HashedTable::HashedTable(const Entries& entries) : starts_(entries.size() / 4 + 2) {
  std::vector<std::pair<std::uint64_t, std::uint16_t>> sorted(entries.begin(), entries.end());
  std::sort(sorted.begin(), sorted.end());
  for (const auto& [key, value] : sorted) {
    ++starts_[bucket_of(key) + 1];
    slots_.push_back({static_cast<std::uint16_t>(key), static_cast<std::uint16_t>(key >> 16U), value});
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

void HashedTable::load(BinaryReader& reader, std::size_t limit) {
  reader.read(starts_, slots_);
  reader.require(starts_.size() >= 2 && std::ranges::is_sorted(starts_) && starts_.back() == slots_.size());
  reader.require(std::ranges::all_of(slots_, [&](const Slot& slot) { return slot.value < limit; }));
}

}  // namespace wortkern
