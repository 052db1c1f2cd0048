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
  /// Valid until the next `intern`.
  std::string_view operator[](Symbol symbol) const {
    return {bytes_.data() + starts_[symbol], starts_[symbol + 1] - starts_[symbol]};
  }
  std::size_t size() const { return starts_.size() - 1; }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    Symbol symbol = 0;
  };

  void grow();

  std::string bytes_;
  std::vector<std::size_t> starts_;
  std::vector<Slot> slots_;
};

}  // namespace wortkern
