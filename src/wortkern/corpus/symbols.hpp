#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wortkern {

using Symbol = std::uint32_t;

/// Numbers strings in the order of their first appearance. The empty string is always 0.
class SymbolTable {
 public:
  SymbolTable();

  Symbol intern(std::string_view text);
  /// 0 if it is not there.
  Symbol find(std::string_view text) const;
  /// Valid until the next `intern`.
  std::string_view operator[](Symbol symbol) const {
    return {bytes_.data() + starts_[symbol], starts_[symbol + 1] - starts_[symbol]};
  }
  std::size_t size() const { return starts_.size() - 1; }

  /// Makes room for so many strings, of so many bytes in all.
  void reserve(std::size_t count, std::size_t bytes);
  void shrink_to_fit();

 private:
  /// The key holds a string of up to seven bytes itself, so most look-ups touch nothing else; else its hash.
  struct [[gnu::packed]] Slot {
    std::uint64_t key = 0;
    Symbol symbol = 0;
  };

  std::size_t home_of(std::uint64_t key) const;
  std::size_t slot_of(std::string_view text, std::uint64_t key) const;
  void rehash(std::size_t slots);

  std::string bytes_;
  std::vector<std::size_t> starts_;
  std::vector<Slot> slots_;
};

}  // namespace wortkern
