#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/memory/feature.hpp"

namespace wortkern {

struct PointRange {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t size() const { return end - begin; }
  bool contains(std::uint32_t point) const { return point >= begin && point < end; }
};

/// The distinct feature vectors, sorted. A level is a feature's place in the tree order; the points that agree on the
/// first levels are a range, so this is a trie without nodes.
struct Points {
  Points() = default;
  /// The columns hold values. `levels` lists the features that count. Rows with a count of 0 are left out.
  Points(const Instances& instances, const std::vector<Feature>& features, std::span<const std::size_t> levels);

  PointRange all() const { return {0, static_cast<std::uint32_t>(class_starts.size() - 1)}; }
  const Value* operator[](std::uint32_t point) const { return values.data() + point * width; }
  /// Ordered by label.
  std::span<const ClassCount> classes(std::uint32_t point) const {
    return {cells.data() + class_starts[point], cells.data() + class_starts[point + 1]};
  }
  /// The part of `range`, whose points agree before `level`, with this value there.
  PointRange narrow(PointRange range, std::size_t level, Value value) const;
  /// The first such part.
  PointRange first_branch(PointRange range, std::size_t level) const {
    return narrow(range, level, (*this)[range.begin][level]);
  }
  std::vector<ClassCount> classes(PointRange range) const;

  std::size_t width = 0;
  std::vector<Value> values;
  std::vector<std::uint32_t> class_starts = {0};
  std::vector<ClassCount> cells;
  /// One for each cell, or none.
  std::vector<double> exemplar_weights;
  std::vector<std::uint32_t> row_starts;
  std::vector<std::uint32_t> rows;
  std::vector<std::uint32_t> point_of_row;
};

/// Adds to counts that are ordered by label.
inline void add_count(std::vector<ClassCount>& counts, ClassCount cell) {
  const auto place = std::ranges::lower_bound(counts, cell.label, {}, &ClassCount::label);
  if (place != counts.end() && place->label == cell.label) {
    place->count += cell.count;
  } else if (cell.count > 0) {
    counts.insert(place, cell);
  }
}

}  // namespace wortkern
