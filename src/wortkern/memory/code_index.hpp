#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "wortkern/memory/nearest.hpp"
#include "wortkern/memory/value_codes.hpp"

namespace wortkern {

/// Finds the nearest points while looking closely at few of them.
struct CodeIndex {
  /// `column_levels` lists all levels, the most telling first.
  CodeIndex(const Points& points, const std::vector<const Feature*>& levels, std::vector<std::size_t> column_levels,
            const SymbolTable& texts, std::uint32_t least_frequency);

  void search(const Points& points, const Query& query, Nearest& nearest) const;

  /// The places whose code in one column lies in [low, high]. Its children split it by the next column.
  struct Node {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t first_child = 0;
    std::uint16_t children = 0;
    std::uint8_t low = 0;
    std::uint8_t high = 0;
  };

  /// By level.
  std::deque<ValueCodes> codes;
  std::vector<std::size_t> level_of_column;
  /// The code at each place.
  std::vector<std::vector<std::uint8_t>> columns;
  std::vector<std::uint8_t> highest_code;
  std::vector<std::uint32_t> point_at;
  std::vector<Node> nodes;

 private:
  void split(std::size_t node, std::size_t column, const std::vector<const Feature*>& levels);
};

}  // namespace wortkern
