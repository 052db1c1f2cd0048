#include "wortkern/corpus/symbols.hpp"

#include <bit>
#include <cstring>
#include <utility>

#include "wortkern/base/model_file.hpp"

namespace wortkern {

namespace {

constexpr std::size_t kLongestInKey = 7;

std::uint64_t key_of(std::string_view text) {
  const std::size_t size = text.size();
  if (size > kLongestInKey) return checksum(text) | std::uint64_t{0xFF} << 56U;
  // Pieces that may overlap cover any length without a loop.
  const auto piece = [&]<class T>(std::size_t at, T bytes) {
    std::memcpy(&bytes, text.data() + at, sizeof bytes);
    return std::uint64_t{bytes} << (8 * at);
  };
  const std::uint64_t bytes =
      size >= 4 ? piece(0, 0U) | piece(size - 4, 0U)
                : piece(0, std::uint8_t{}) | piece(size / 2, std::uint8_t{}) | piece(size - 1, std::uint8_t{});
  return bytes | std::uint64_t{size} << 56U;
}

}  // namespace

SymbolTable::SymbolTable() : starts_{0, 0}, slots_(64) {}

std::size_t SymbolTable::home_of(std::uint64_t key) const {
  return ((key ^ (key >> 29U)) * 0x9E3779B97F4A7C15U) >> (64 - std::countr_zero(slots_.size()));
}

inline std::size_t SymbolTable::slot_of(std::string_view text, std::uint64_t key) const {
  std::size_t at = home_of(key);
  for (; slots_[at].symbol != 0; at = (at + 1) & (slots_.size() - 1)) {
    if (slots_[at].key == key && (text.size() <= kLongestInKey || (*this)[slots_[at].symbol] == text)) break;
  }
  return at;
}

Symbol SymbolTable::find(std::string_view text) const {
  return text.empty() ? 0 : slots_[slot_of(text, key_of(text))].symbol;
}

Symbol SymbolTable::intern(std::string_view text) {
  if (text.empty()) return 0;
  const std::uint64_t key = key_of(text);
  const std::size_t at = slot_of(text, key);
  if (slots_[at].symbol != 0) return slots_[at].symbol;
  const auto symbol = static_cast<Symbol>(size());
  slots_[at] = {key, symbol};
  bytes_ += text;
  starts_.push_back(bytes_.size());
  if (8 * size() > 5 * slots_.size()) rehash(2 * slots_.size());
  return symbol;
}

void SymbolTable::reserve(std::size_t count, std::size_t bytes) {
  bytes_.reserve(bytes);
  starts_.reserve(count + 2);
  if (8 * count > 5 * slots_.size()) rehash(std::bit_ceil(8 * count / 5));
}

void SymbolTable::shrink_to_fit() {
  bytes_.shrink_to_fit();
  starts_.shrink_to_fit();
}

void SymbolTable::rehash(std::size_t slots) {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(slots));
  for (const Slot& slot : old) {
    if (slot.symbol == 0) continue;
    std::size_t at = home_of(slot.key);
    while (slots_[at].symbol != 0) at = (at + 1) & (slots_.size() - 1);
    slots_[at] = slot;
  }
}

}  // namespace wortkern
