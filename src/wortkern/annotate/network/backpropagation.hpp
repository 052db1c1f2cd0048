#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/annotate/network/cells.hpp"
#include "wortkern/annotate/network/examples.hpp"
#include "wortkern/annotate/network/packed_batch.hpp"
#include "wortkern/annotate/network/parameters.hpp"
#include "wortkern/base/random.hpp"

namespace wortkern {

/// One thread's pass over a batch of sentences: forward through the network, and back.
class Backpropagation {
 public:
  struct FeatureUse {
    std::uint32_t feature;
    std::uint32_t row;
  };

  Backpropagation(const NetworkDesign& design, const Examples& examples, const Parameters& parameters);

  /// `pieces` come longest first. Adds to `gradients`, and returns the loss.
  double run(std::span<const Span> pieces, float dropout, std::uint64_t seed);

  Buffer<float> gradients;  ///< of Parameters::weights
  /// The gradient of a feature's vector is the sum of `word_gradient` over its uses.
  std::vector<FeatureUse> feature_uses;
  const float* word_gradient(std::size_t row) const { return &flow_[row * kWordWidth]; }

 private:
  /// What a dense layer got, after dropout.
  struct Input {
    Buffer<float> values;
    Buffer<float> factors;
  };
  struct LayerTrace {
    Input input;
    Buffer<float> gates;
    Buffer<float> outputs;
    Buffer<float> memory;
    Buffer<float> earlier_outputs;
    Buffer<float> earlier_memory;
  };

  void embed(const PackedBatch& batch);
  void dense_forward(const Dense& dense, Input& input, Buffer<float>& sums);
  /// Replaces the input's values by their gradients.
  void dense_backward(const Dense& dense, Input& input, const Buffer<float>& sum_gradients);
  CellStep cell_step(LayerTrace& trace, const PackedBatch& batch, std::size_t direction, std::size_t word) const;
  void layer_forward(std::size_t layer, const PackedBatch& batch);
  void layer_backward(std::size_t layer, const PackedBatch& batch);
  double heads(const PackedBatch& batch);

  const NetworkDesign& design_;
  const Examples& examples_;
  const Parameters& parameters_;
  float dropout_ = 0;
  Random random_{0};
  Buffer<float> flow_;  ///< what passes from layer to layer: values forward, then gradients back
  Buffer<float> words_;
  std::vector<LayerTrace> traces_;
  Input top_;
  Buffer<float> head_inputs_;
  Buffer<float> head_gradients_;
};

}  // namespace wortkern
