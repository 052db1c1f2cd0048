#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "wortkern/base/binary.hpp"
#include "wortkern/corpus/symbols.hpp"

namespace wortkern {

/// As a model file holds them.
inline std::vector<std::string> spell_all(const SymbolTable& symbols) {
  std::vector<std::string> texts;
  for (Symbol symbol = 0; symbol < symbols.size(); ++symbol) texts.emplace_back(symbols[symbol]);
  return texts;
}

inline SymbolTable load_symbols(BinaryReader& reader) {
  std::vector<std::string> texts;
  reader.read(texts);
  SymbolTable symbols;
  for (const std::string& text : texts) symbols.intern(text);
  return symbols;
}

template <class Number>
bool are_below(const std::vector<Number>& numbers, std::size_t limit) {
  return numbers.empty() || std::ranges::max(numbers) < limit;
}

}  // namespace wortkern
