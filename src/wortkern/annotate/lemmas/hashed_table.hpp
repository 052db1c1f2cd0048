#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "wortkern/base/binary.hpp"

namespace wortkern {

/// A fixed map from hashes to small numbers, in 7 bytes an entry. It finds one absent key in a billion.
class HashedTable {
 public:
  using Entries = std::unordered_map<std::uint64_t, std::uint16_t>;

  HashedTable() : HashedTable(Entries()) {}
  explicit HashedTable(const Entries& entries);

  /// Requires all values to be below `limit`.
  void load(BinaryReader& reader, std::size_t limit);
  void save(BinaryWriter& writer) const { writer.write(starts_, slots_); }

  std::optional<std::uint16_t> find(std::uint64_t key) const {
    const std::size_t bucket = bucket_of(key);
    for (std::uint32_t i = starts_[bucket]; i < starts_[bucket + 1]; ++i) {
      if ((std::uint32_t{slots_[i].high} << 16U | slots_[i].low) == static_cast<std::uint32_t>(key))
        return slots_[i].value;
    }
    return std::nullopt;
  }

 private:
  struct Slot {
    std::uint16_t low;
    std::uint16_t high;
    std::uint16_t value;
  };

  std::size_t bucket_of(std::uint64_t key) const { return ((key >> 32U) * (starts_.size() - 1)) >> 32U; }

  std::vector<std::uint32_t> starts_;
  std::vector<Slot> slots_;
};

}  // namespace wortkern
