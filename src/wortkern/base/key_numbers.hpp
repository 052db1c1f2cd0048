#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace wortkern {

/// Numbers distinct keys from 0. For those of one text, the table is small enough for the nearest cache.
class KeyNumbers {
 public:
  KeyNumbers() { reset(0); }

  /// Forgets all keys.
  void reset(std::size_t expected) {
    keys_.clear();
    resize(std::bit_ceil(4 * expected + 2));
  }

  /// A new key gets the number `size()`.
  std::uint32_t number(std::uint64_t key) {
    std::uint32_t& slot = slots_[place_of(key)];
    if (slot != kEmpty) return slot;
    slot = keys_.size();
    keys_.push_back(key);
    if (2 * keys_.size() > slots_.size()) resize(2 * slots_.size());
    return keys_.size() - 1;
  }

  std::optional<std::uint32_t> find(std::uint64_t key) const {
    const std::uint32_t slot = slots_[place_of(key)];
    return slot == kEmpty ? std::nullopt : std::optional(slot);
  }

  std::size_t size() const { return keys_.size(); }
  std::uint64_t key(std::size_t number) const { return keys_[number]; }

 private:
  static constexpr std::uint32_t kEmpty = 0xFFFFFFFF;

  std::size_t place_of(std::uint64_t key) const {
    std::size_t i = key * 0x9E3779B97F4A7C15U >> shift_;
    while (slots_[i] != kEmpty && keys_[slots_[i]] != key) i = (i + 1) & (slots_.size() - 1);
    return i;
  }

  void resize(std::size_t size) {
    slots_.assign(size, kEmpty);
    shift_ = 64 - std::countr_zero(size);
    for (std::uint32_t i = 0; i < keys_.size(); ++i) slots_[place_of(keys_[i])] = i;
  }

  std::vector<std::uint32_t> slots_;
  std::vector<std::uint64_t> keys_;
  int shift_ = 0;
};

}  // namespace wortkern
