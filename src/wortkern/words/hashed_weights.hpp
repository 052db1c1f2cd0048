#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/annotate/stable_hash.hpp"
#include "wortkern/base/binary.hpp"
#include "wortkern/base/buffer.hpp"

namespace wortkern {

/// The weights of a log-linear model, found by the hashes of its features and trained by AdaGrad.
class HashedWeights {
 public:
  explicit HashedWeights(std::size_t examples)
      : cells_(std::bit_ceil(std::clamp<std::size_t>(256 * examples, 1U << 14U, 1U << 22U))) {}

  /// The weight's place, to which memory is then on its way.
  std::uint32_t place(std::uint64_t feature) const {
    const auto place = static_cast<std::uint32_t>((feature * 0x9E3779B97F4A7C15U >> 32U) & (cells_.size() - 1));
    __builtin_prefetch(&cells_[place]);
    return place;
  }

  float sum(std::span<const std::uint32_t> places) const {
    float sum = 0;
    for (const std::uint32_t place : places) sum += cells_[place].weight;
    return sum;
  }

  /// `error` is what should be, less its probability.
  void learn(std::span<const std::uint32_t> places, float error, float rate) {
    if (std::abs(error) < 0.002F) return;
    for (const std::uint32_t place : places) {
      Cell& cell = cells_[place];
      cell.squares += error * error;
      cell.weight += rate * error / std::sqrt(cell.squares);
    }
  }

  void save(BinaryWriter& writer) const {
    std::vector<Stored> stored;
    for (std::uint32_t i = 0; i < cells_.size(); ++i) {
      if (cells_[i].weight != 0) stored.push_back({i, cells_[i].weight});
    }
    writer.write(stored);
  }

  void load(BinaryReader& reader) {
    std::vector<Stored> stored;
    reader.read(stored);
    for (const auto [place, weight] : stored) {
      reader.require(place < cells_.size());
      cells_[place].weight = weight;
    }
  }

 private:
  struct Cell {
    float weight = 0;
    float squares = 0.1F;
  };
  struct Stored {
    std::uint32_t place;
    float weight;
  };

  Buffer<Cell> cells_;
};

/// One hash for a kind of feature and its values.
template <class... Values>
std::uint64_t feature(std::uint64_t kind, Values... values) {
  kind = mix(kind << 32U, 0);
  ((kind = mix(kind, static_cast<std::uint64_t>(values))), ...);
  return kind;
}

}  // namespace wortkern
