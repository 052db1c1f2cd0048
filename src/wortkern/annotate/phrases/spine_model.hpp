#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "wortkern/annotate/phrases/spine_builder.hpp"
#include "wortkern/base/binary.hpp"

namespace wortkern {

/// A sentence with dependencies, and a phrase tree over its words.
struct PhraseExample {
  const Annotation* annotation;
  std::span<const Token> tokens;
  const SymbolTable* categories;
  std::span<const Phrase> phrases;
};

/// Picks the actions of a SpineBuilder: an averaged perceptron. A feature's hash is the place in one array at which
/// its weights for all actions start.
class SpineModel {
 public:
  explicit SpineModel(std::span<const PhraseExample> examples);
  explicit SpineModel(BinaryReader& reader);
  void save(BinaryWriter& writer) const { writer.write(categories_, root_, weights_); }

  /// By action, from kOpen on.
  const std::vector<std::string>& categories() const { return categories_; }
  const std::string& root() const { return root_; }

  /// Takes a builder that was started to its end.
  void build(SpineBuilder& builder) const;

 private:
  static constexpr std::size_t kLanes = 32;
  static constexpr std::size_t kMostActions = 4 * kLanes;

  template <class Weight>
  static std::size_t place_of(std::uint32_t feature, const std::vector<Weight>& weights) {
    return (feature * std::uint64_t{weights.size() - kMostActions}) >> 32U;
  }

  /// The allowed action with the highest sum of weights. That of `handicapped` counts `margin` less.
  template <class Sum, class Weight>
  Action best_action(const SpineBuilder& builder, const SpineBuilder::Features& features,
                     const std::vector<Weight>& weights, Action handicapped = 0, Sum margin = 0) const {
    const std::size_t actions = kOpen + (builder.allows(kOpen) ? categories_.size() : 0);
    std::array<Sum, kMostActions> scores;
    for (std::size_t first = 0; first < actions; first += kLanes) {
      std::array<Sum, kLanes> sums{};
      for (const std::uint32_t feature : features) {
        const Weight* row = weights.data() + place_of(feature, weights) + first;
        for (std::size_t i = 0; i < kLanes; ++i) sums[i] += row[i];
      }
      for (std::size_t i = 0; i < kLanes; ++i) scores[first + i] = sums[i];
    }
    scores[handicapped] -= margin;
    Action best = kStop;
    for (Action action = 1; action < actions; ++action) {
      if (scores[action] > scores[best] && builder.allows(action)) best = action;
    }
    return best;
  }

  void choose_categories(std::span<const PhraseExample> examples);

  std::vector<std::string> categories_;
  std::string root_;
  std::vector<std::int8_t> weights_;
};

}  // namespace wortkern
