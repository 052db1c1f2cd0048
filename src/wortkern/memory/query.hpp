#pragma once

#include <optional>
#include <vector>

#include "wortkern/memory/points.hpp"
#include "wortkern/memory/value_distance.hpp"

namespace wortkern {

struct HeldOutRow {
  std::uint32_t row = 0;
  std::uint32_t point = 0;
  Symbol label = 0;
  /// As in TiMBL, the point loses all of these, and the statistics one.
  std::uint32_t count = 1;
};

struct Query {
  /// How many instances a cell of a point has, without the held-out one.
  std::uint32_t count(std::uint32_t point, const ClassCount& cell) const {
    return cell.count - (held_out && held_out->point == point && held_out->label == cell.label ? held_out->count : 0);
  }

  /// What the statistics lose.
  ClassCount removed() const { return held_out ? ClassCount{held_out->label, 1} : ClassCount{}; }

  /// One for each level.
  std::vector<Term> terms;
  std::optional<HeldOutRow> held_out;
  /// What the terms of a held-out instance point into.
  std::vector<std::vector<ClassCount>> own_classes;
  /// Only these points compete: those that agree with the query on the first `matched` levels.
  PointRange range;
  std::size_t matched = 0;
  bool after_tie = false;
};

}  // namespace wortkern
