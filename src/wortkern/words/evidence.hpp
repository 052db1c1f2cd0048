#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace wortkern {

/// How many words have something. In training, a word must not vouch for itself, or the model would trust what no new
/// word can offer.
class Evidence {
 public:
  static constexpr std::uint32_t kNobody = 0xFFFFFFFF;

  void add(std::uint64_t key, std::uint32_t witness) { pairs_.emplace_back(key, witness); }

  /// Call it after the last `add`.
  void finish() {
    std::ranges::sort(pairs_);
    pairs_.erase(std::unique(pairs_.begin(), pairs_.end()), pairs_.end());
    starts_.assign(pairs_.size() + 2, 0);
    for (const auto& [key, witness] : pairs_) ++starts_[bucket(key) + 1];
    for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
  }

  std::size_t count(std::uint64_t key, std::uint32_t except) const {
    const auto* end = pairs_.data() + starts_[bucket(key) + 1];
    const auto* first = std::lower_bound(pairs_.data() + starts_[bucket(key)], end, Pair(key, 0));
    end = std::upper_bound(first, end, Pair(key, kNobody));
    return static_cast<std::size_t>(end - first) - (std::binary_search(first, end, Pair(key, except)) ? 1 : 0);
  }

 private:
  using Pair = std::pair<std::uint64_t, std::uint32_t>;

  std::size_t bucket(std::uint64_t key) const { return (key >> 32U) * (pairs_.size() + 1) >> 32U; }

  std::vector<Pair> pairs_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace wortkern
