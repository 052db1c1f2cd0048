#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/base/buffer.hpp"

namespace wortkern {

/// Examples as features. Their kernel is the sum over columns of `weights[column]` times the two values.
struct SparseRows {
  /// Most features occur once in a text and so share their value. They take four bytes each.
  struct Run {
    float value;
    std::uint32_t length;
  };
  struct Entry {
    std::uint32_t column;
    float value;
  };
  struct Row {
    std::span<const Run> runs;
    std::span<const std::uint32_t> columns;  ///< of the runs
    std::span<const Entry> entries;

    template <class Visit>
    [[gnu::always_inline]] void for_each(Visit&& visit) const {
      const std::uint32_t* column = columns.data();
      for (const Run run : runs) {
        for (const std::uint32_t* end = column + run.length; column != end; ++column) visit(*column, run.value);
      }
      for (const Entry entry : entries) visit(entry.column, entry.value);
    }
  };
  /// Owns some rows.
  struct Chunk {
    Buffer<Run> runs;
    Buffer<std::uint32_t> columns;
    Buffer<Entry> entries;
  };

  SparseRows() = default;
  SparseRows(SparseRows&&) = default;
  SparseRows& operator=(SparseRows&&) = default;

  std::size_t size() const { return rows.size(); }
  const Row& operator[](std::size_t i) const { return rows[i]; }

  std::vector<Row> rows;
  std::vector<Chunk> chunks;
  Buffer<float> weights;
};

}  // namespace wortkern
