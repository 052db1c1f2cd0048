#pragma once

#include "wortkern/base/binary.hpp"
#include "wortkern/corpus/symbols.hpp"

namespace wortkern {

inline void write_symbols(const SymbolTable& table, BinaryWriter& writer) {
  std::vector<std::string> spellings;
  for (Symbol symbol = 1; symbol < table.size(); ++symbol) spellings.emplace_back(table[symbol]);
  writer.write(spellings);
}

inline SymbolTable read_symbols(BinaryReader& reader) {
  std::vector<std::string> spellings;
  reader.read(spellings);
  SymbolTable table;
  for (const std::string& spelling : spellings) table.intern(spelling);
  return table;
}

}  // namespace wortkern
