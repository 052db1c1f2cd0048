#pragma once

#include <cstdint>
#include <cstring>
#include <optional>

#include "wortkern/corpus/symbols.hpp"

namespace wortkern {

/// Numbers hashes from 0, in the order of their first appearance. Only their lower seven bytes count, as a SymbolTable
/// finds so many with one access to memory.
class KeyNumbers {
 public:
  std::uint32_t add(std::uint64_t key) { return table_.intern(bytes_of(key)) - 1; }
  std::optional<std::uint32_t> find(std::uint64_t key) const {
    const Symbol symbol = table_.find(bytes_of(key));
    return symbol == 0 ? std::nullopt : std::optional(symbol - 1);
  }
  std::uint64_t key(std::uint32_t number) const {
    std::uint64_t key = 0;
    std::memcpy(&key, table_[number + 1].data(), kBytes);
    return key;
  }
  std::size_t size() const { return table_.size() - 1; }
  void reserve(std::size_t count) { table_.reserve(count, count * kBytes); }

 private:
  static constexpr std::size_t kBytes = 7;
  static std::string_view bytes_of(const std::uint64_t& key) { return {reinterpret_cast<const char*>(&key), kBytes}; }

  SymbolTable table_;
};

}  // namespace wortkern
