#include "wortkern/annotate/network/heads.hpp"

#include <algorithm>
#include <array>

namespace wortkern {
namespace {

constexpr auto kClassOfOffset = [] {
  constexpr std::array<std::size_t, 15> kSmallest{1, 2, 3, 4, 5, 6, 7, 9, 11, 14, 18, 24, 32, 48, 80};
  std::array<std::uint8_t, 2 * kLongestPiece> classes{};
  for (std::size_t distance = 1; distance < kLongestPiece; ++distance) {
    const auto rank = std::ranges::upper_bound(kSmallest, distance) - kSmallest.begin();
    classes[kLongestPiece + distance] = rank;
    classes[kLongestPiece - distance] = 16 + rank;
  }
  return classes;
}();

}  // namespace

std::size_t distance_class(std::size_t dependent, std::size_t head) {
  return kClassOfOffset[kLongestPiece + head - dependent];
}

HeadWeights::HeadWeights(const NetworkDesign& design)
    : feature_starts(design.feature_starts()),
      relation_count(padded_width(design.relations.size())),
      distances(kMorphWidth * feature_starts.back()),
      relations(distances + kDistanceClasses * kRelationWidth),
      size(relations + (kRelationWidth + 1) * relation_count) {}

float* HeadScores::morph(const float* word, std::size_t tag) {
  const View<const float> weights = places.morph_of(weights_, tag);
  scores_.assign(weights.stride, 0);
  add_product({1, kMorphWidth, weights.stride}, {word + layout.morph, 0}, weights, {scores_.data(), 0});
  return scores_.data();
}

View<float> HeadScores::arcs(std::size_t size, View<const float> words) {
  const std::size_t width = padded_width(size);
  keys_.assign(kArcWidth * width, 0);
  scores_.assign(size * width, 0);
  const View<float> scores{scores_.data(), width};
  transpose(size, kArcWidth, words.from(0, layout.key), {keys_.data(), width});
  add_product({size, kArcWidth, width}, words.from(0, layout.query), {keys_.data(), width}, scores);
  for (std::size_t dependent = 0; dependent < size; ++dependent) {
    const float* distances = words[dependent] + layout.distances;
    scores[dependent][dependent] = 0;
    for (std::size_t head = 0; head < size; ++head)
      scores[dependent][head] += distances[distance_class(dependent, head)];
  }
  return scores;
}

View<float> HeadScores::relations(std::span<const std::int32_t> heads, View<const float> words) {
  hidden_.resize(heads.size() * kRelationWidth);
  scores_.resize(heads.size() * places.relation_count);
  const View<float> scores{scores_.data(), places.relation_count};
  const View<const float> weights{weights_ + places.relations, places.relation_count};
  for (std::size_t i = 0; i < heads.size(); ++i) {
    const float* dependent = words[i] + layout.as_dependent;
    const float* head = words[heads[i]] + layout.as_head;
    const float* distance = weights_ + places.distances + distance_class(i, heads[i]) * kRelationWidth;
    float* __restrict hidden = &hidden_[i * kRelationWidth];
    for (std::size_t k = 0; k < kRelationWidth; ++k) hidden[k] = std::max(dependent[k] + head[k] + distance[k], 0.0F);
    std::copy_n(weights[kRelationWidth], places.relation_count, scores[i]);
  }
  add_product({heads.size(), kRelationWidth, places.relation_count}, relation_inputs(), weights, scores);
  return scores;
}

}  // namespace wortkern
