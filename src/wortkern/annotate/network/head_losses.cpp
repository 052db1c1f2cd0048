#include "wortkern/annotate/network/head_losses.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "wortkern/annotate/network/cells.hpp"

namespace wortkern {

double HeadLosses::learn(std::span<const Examples::Word> gold, View<const float> words, View<float> gradients) {
  loss_ = 0;
  for (std::size_t i = 0; i < gold.size(); ++i) learn_word(gold[i], words[i], gradients[i]);
  if (std::ranges::any_of(gold, [](const Examples::Word& word) { return word.head >= 0; })) {
    learn_arcs(gold, words, gradients);
    learn_relations(gold, words, gradients);
  }
  return loss_;
}

void HeadLosses::cross_entropy(float* scores, std::size_t count, std::span<const std::uint32_t> right) {
  if (right.empty()) {
    std::fill_n(scores, padded_width(count), 0.0F);
    return;
  }
  softmax(scores, count);
  float share = 0;
  for (const std::uint32_t i : right) share += scores[i];
  for (const std::uint32_t i : right) scores[i] -= scores[i] / share;
  loss_ -= std::log(share);
}

void HeadLosses::cross_entropy(float* scores, std::size_t count, std::int16_t right) {
  const auto only = static_cast<std::uint32_t>(right);
  cross_entropy(scores, count, {&only, right < 0 ? 0U : 1U});
}

void HeadLosses::learn_word(const Examples::Word& gold, const float* word, float* gradient) {
  const HeadLayout& layout = scores_.layout;
  if (gold.tags >= 0) {
    std::copy_n(word + layout.tags, design_.upos.size(), gradient + layout.tags);
    cross_entropy(gradient + layout.tags, design_.upos.size(), examples_.tag_sets[gold.tags]);
  }
  if (gold.entity >= 0) {
    const std::span scores(gradient + layout.entities, design_.entities.size());
    std::copy_n(word + layout.entities, scores.size(), scores.begin());
    if (gold.sets_convention) add_to(scores, word + layout.width);
    cross_entropy(scores.data(), scores.size(), gold.entity);
    if (gold.sets_convention) std::ranges::copy(scores, gradient + layout.width);
  }
  const std::size_t tag = gold.features < 0 ? 0 : examples_.tag_sets[gold.tags][0];
  if (gold.features >= 0 && design_.features[tag].size() > 1) {
    float* scores = scores_.morph(word, tag);
    cross_entropy(scores, design_.features[tag].size(), gold.features);
    const View<const float> weights = scores_.places.morph_of(weights_, tag);
    add_transposed_product({kMorphWidth, 1, weights.stride}, {word + layout.morph, 0}, {scores, 0},
                           scores_.places.morph_of(weight_gradients_, tag));
    for (std::size_t k = 0; k < kMorphWidth; ++k) {
      gradient[layout.morph + k] =
          std::transform_reduce(scores, scores + design_.features[tag].size(), weights[k], 0.0F);
    }
  }
}

void HeadLosses::learn_arcs(std::span<const Examples::Word> gold, View<const float> words, View<float> gradients) {
  const HeadLayout& layout = scores_.layout;
  const std::size_t size = gold.size();
  const View<float> arcs = scores_.arcs(size, words);
  for (std::size_t i = 0; i < size; ++i) {
    cross_entropy(arcs[i], size, gold[i].head);
    for (std::size_t head = 0; head < size; ++head)
      gradients[i][layout.distances + distance_class(i, head)] += arcs[i][head];
    arcs[i][i] = 0;
  }
  add_product({size, size, kArcWidth}, arcs, words.from(0, layout.key), gradients.from(0, layout.query));
  add_transposed_product({size, size, kArcWidth}, arcs, words.from(0, layout.query), gradients.from(0, layout.key));
}

void HeadLosses::learn_relations(std::span<const Examples::Word> gold, View<const float> words, View<float> gradients) {
  const HeadLayout& layout = scores_.layout;
  const HeadWeights& places = scores_.places;
  const std::size_t size = gold.size();
  const std::size_t count = places.relation_count;
  std::vector<std::int32_t> heads;
  for (const Examples::Word& word : gold) heads.push_back(std::max<std::int32_t>(word.head, 0));
  const View<float> scores = scores_.relations(heads, words);
  const View<float> weight_gradients{weight_gradients_ + places.relations, count};
  for (std::size_t i = 0; i < size; ++i) {
    cross_entropy(scores[i], design_.relations.size(), gold[i].relation);
    add_to({weight_gradients[kRelationWidth], count}, scores[i]);
  }
  const View<const float> hidden = scores_.relation_inputs();
  add_transposed_product({kRelationWidth, size, count}, hidden, scores, weight_gradients);

  Buffer<float> transposed(count * kRelationWidth);
  transpose(kRelationWidth, count, {weights_ + places.relations, count}, {transposed.data(), kRelationWidth});
  add_product({size, count, kRelationWidth}, scores, {transposed.data(), kRelationWidth},
              gradients.from(0, layout.as_dependent));
  for (std::size_t i = 0; i < size; ++i) {
    float* gradient = gradients[i] + layout.as_dependent;
    for (std::size_t k = 0; k < kRelationWidth; ++k) gradient[k] *= static_cast<float>(hidden[i][k] > 0);
    add_to({gradients[heads[i]] + layout.as_head, kRelationWidth}, gradient);
    add_to({weight_gradients_ + places.distances + distance_class(i, heads[i]) * kRelationWidth, kRelationWidth},
           gradient);
  }
}

}  // namespace wortkern
