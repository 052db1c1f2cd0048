#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "wortkern/annotate/network/design.hpp"
#include "wortkern/annotate/network/vector_math.hpp"
#include "wortkern/base/buffer.hpp"

// The heads' scores for one sentence, alike in training and in use. `words` are the dense layer's outputs.
// A word that is its own head is the root.
namespace wortkern {

/// Exact near the word, then coarser.
std::size_t distance_class(std::size_t dependent, std::size_t head);

/// Where the heads' own weights lie in their one array.
struct HeadWeights {
  explicit HeadWeights(const NetworkDesign& design);

  std::vector<std::size_t> feature_starts;
  std::size_t relation_count;  ///< padded
  std::size_t morph = 0;       ///< for each tag, kMorphWidth rows as wide as its features
  std::size_t distances;       ///< a row of kRelationWidth for each distance class
  std::size_t relations;       ///< kRelationWidth rows of relations, and one of biases
  std::size_t size;

  template <class T>
  View<T> morph_of(T* weights, std::size_t tag) const {
    return {weights + morph + kMorphWidth * feature_starts[tag], feature_starts[tag + 1] - feature_starts[tag]};
  }
};

class HeadScores {
 public:
  HeadScores(const NetworkDesign& design, const float* weights)
      : layout(design.layout()), places(design), weights_(weights) {}

  /// For the tag's features; it must have several.
  float* morph(const float* word, std::size_t tag);
  /// By dependent and head.
  View<float> arcs(std::size_t size, View<const float> words);
  /// By dependent and relation.
  View<float> relations(std::span<const std::int32_t> heads, View<const float> words);
  /// What the last call of `relations` scored.
  View<const float> relation_inputs() const { return {hidden_.data(), kRelationWidth}; }

  const HeadLayout layout;
  const HeadWeights places;

 private:
  const float* weights_;
  Buffer<float> scores_;
  Buffer<float> keys_;
  Buffer<float> hidden_;
};

}  // namespace wortkern
