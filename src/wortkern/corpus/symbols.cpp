#include "wortkern/corpus/symbols.hpp"

#include <functional>
#include <utility>

namespace wortkern {

SymbolTable::SymbolTable() : starts_{0, 0}, slots_(64) {}

Symbol SymbolTable::intern(std::string_view text) {
  if (text.empty()) return 0;
  const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>()(text));
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  for (; slots_[at].symbol != 0; at = (at + 1) & mask) {
    if (slots_[at].hash == hash && (*this)[slots_[at].symbol] == text) return slots_[at].symbol;
  }
  const auto symbol = static_cast<Symbol>(size());
  slots_[at] = {hash, symbol};
  bytes_ += text;
  starts_.push_back(bytes_.size());
  if (2 * size() > slots_.size()) grow();
  return symbol;
}

void SymbolTable::grow() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
  const std::size_t mask = slots_.size() - 1;
  for (const Slot& slot : old) {
    if (slot.symbol == 0) continue;
    std::size_t at = slot.hash & mask;
    while (slots_[at].symbol != 0) at = (at + 1) & mask;
    slots_[at] = slot;
  }
}

}  // namespace wortkern
