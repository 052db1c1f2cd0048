#pragma once

#include <cstddef>
#include <span>

#include "wortkern/annotate/network/examples.hpp"
#include "wortkern/annotate/network/heads.hpp"

namespace wortkern {

/// The cross-entropy of all heads on one sentence, and its gradients.
class HeadLosses {
 public:
  /// `weights` and `weight_gradients` are laid out as HeadWeights says.
  HeadLosses(const NetworkDesign& design, const Examples& examples, const float* weights, float* weight_gradients)
      : design_(design),
        examples_(examples),
        scores_(design, weights),
        weights_(weights),
        weight_gradients_(weight_gradients) {}

  /// `words` are the dense layer's outputs, and `gradients` theirs, zero at first. Returns the loss.
  double learn(std::span<const Examples::Word> gold, View<const float> words, View<float> gradients);

 private:
  void learn_word(const Examples::Word& gold, const float* word, float* gradient);
  void learn_arcs(std::span<const Examples::Word> gold, View<const float> words, View<float> gradients);
  void learn_relations(std::span<const Examples::Word> gold, View<const float> words, View<float> gradients);
  /// Replaces scores by their gradients. Any of `right` would do; with none, there is no loss.
  void cross_entropy(float* scores, std::size_t count, std::span<const std::uint32_t> right);
  void cross_entropy(float* scores, std::size_t count, std::int16_t right);

  const NetworkDesign& design_;
  const Examples& examples_;
  HeadScores scores_;
  const float* weights_;
  float* weight_gradients_;
  double loss_ = 0;
};

}  // namespace wortkern
