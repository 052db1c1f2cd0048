#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "wortkern/annotate/network/design.hpp"
#include "wortkern/base/buffer.hpp"

namespace wortkern {

/// A dense layer's place in an array: a row of weights for each input, then a row of biases.
struct Dense {
  std::size_t start;
  std::size_t inputs;
  std::size_t outputs;

  template <class Array>
  auto in(Array& values) const {
    return View{values.data() + start, outputs};
  }
};

/// The weights while they are being learned.
struct Parameters {
  struct Layer {
    Dense input;                     ///< to the gates of both directions
    std::array<Dense, 2> recurrent;  ///< their biases stay unused
  };

  /// Small and random.
  Parameters(const NetworkDesign& design, std::uint64_t seed);

  /// Brings `transposed` up to date.
  void transpose_weights();
  View<const float> transposed_of(const Dense& dense) const { return {transposed.data() + dense.start, dense.inputs}; }

  std::vector<Layer> layers;
  /// The heads' inputs, then a correction of the entity scores for words that set the convention.
  Dense output;
  std::size_t heads_start;

  Buffer<float> weights;
  Buffer<float> transposed;
  Buffer<float> vectors;  ///< kWordWidth for each feature of the vocabulary
};

}  // namespace wortkern
