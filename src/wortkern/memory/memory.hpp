#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "wortkern/memory/code_index.hpp"
#include "wortkern/memory/decision_tree.hpp"
#include "wortkern/memory/feature_scores.hpp"
#include "wortkern/memory/vector_space.hpp"

namespace wortkern {

/// All that a `MemoryLearner` has learnt. Its parts point to each other, so it stays where it is.
struct Memory {
  Memory(Instances training, MemoryOptions chosen);
  /// An IGTree from a file. `names` has its values and classes, and `chosen` its permutation, metrics and weights.
  Memory(DecisionTree pruned, Instances names, MemoryOptions chosen);
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;

  /// Once TiMBL has widened a tied vote, inverse-linear decay gives all rings of later first votes a weight of 1.
  /// `after_tie` asks for that; only the command line does.
  Answer classify(std::span<const std::string_view> values, AnswerDetail detail, bool after_tie = false) const;
  /// What `classify_held_out` needs: one for each level, or none where the weights stay. Throws if it cannot work.
  std::vector<HeldOutWeight> prepare_held_out() const;
  Answer classify_held_out(std::uint32_t row, std::span<const HeldOutWeight> held_out_weights, AnswerDetail detail,
                           bool after_tie = false) const;

  MemoryOptions options;
  /// Without their columns, which have become the points.
  Instances instances;
  std::vector<std::uint32_t> class_counts;
  std::vector<Feature> features;
  std::vector<FeatureScores> scores;
  std::vector<double> weights;
  /// All features in the order of the tree, the ignored ones last.
  std::vector<std::size_t> permutation;
  std::vector<const Feature*> levels;
  Points points;
  double most_exemplar_weight = 1;
  std::optional<CodeIndex> index;
  std::optional<VectorSpace> vectors;
  DecisionTree tree;
  /// IB2 widened a vote while it learnt.
  bool has_met_tie = false;

 private:
  void weigh();
  void order();
  void store();
  void prepare_search();
  void keep_misclassified();

  Query query_of(std::span<const Value> values) const;
  Answer ask_tree(std::span<const std::string_view> values) const;
  Answer ask(Query& query, AnswerDetail detail) const;
  Answer vote(const Query& query, AnswerDetail detail) const;
  void widen(Answer& tied, const Query& query, AnswerDetail detail,
             std::optional<std::uint32_t> equal_point = {}) const;
  std::vector<NeighbourRing> search(const Query& query, std::size_t k, AnswerDetail detail) const;
  double weight_from(std::size_t level) const;
};

/// The order that holds, whether it was chosen or not.
TreeOrder tree_order_of(const MemoryOptions& options);

/// Takes the least weight off all.
void diversify(std::span<double* const> weights);

}  // namespace wortkern
