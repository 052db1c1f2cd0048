#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "wortkern/base/error.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/memory/memory.hpp"

namespace wortkern {
namespace {

double order_key(double measure, const FeatureScores& scores, TreeOrder order) {
  switch (order.factor) {
    case TreeOrder::Factor::kPerValue:
      return measure / static_cast<double>(scores.values);
    case TreeOrder::Factor::kTimesSplitInfo:
      return measure * scores.split_info;
    case TreeOrder::Factor::kPerSplitInfo:
      return measure / scores.split_info;
    default:
      return measure;
  }
}

void check(const Instances& instances, const MemoryOptions& options) {
  for (const std::size_t size : {options.metrics.size(), options.weights.size(), options.permutation.size()}) {
    if (size != 0 && size != instances.columns.size())
      throw UsageError("the options do not fit the number of features");
  }
  if (options.k == 0 || options.bins == 0) throw UsageError("k and the number of bins must be at least 1");
}

}  // namespace

TreeOrder tree_order_of(const MemoryOptions& options) {
  if (options.tree_order) return *options.tree_order;
  if (options.algorithm == MemoryAlgorithm::kIb1 || options.algorithm == MemoryAlgorithm::kIb2) {
    if (options.weighting == FeatureWeighting::kDeviation) return {FeatureWeighting::kNone};
    return {FeatureWeighting::kGainRatio, TreeOrder::Factor::kPerValue};
  }
  return {options.weighting};
}

void diversify(std::span<double* const> weights) {
  double least = *weights[0];
  for (const double* weight : weights) least = std::min(least, *weight);
  for (double* weight : weights) *weight = *weight - least + kDistanceEpsilon;
}

Memory::Memory(Instances training, MemoryOptions chosen) : options(std::move(chosen)), instances(std::move(training)) {
  check(instances, options);
  class_counts.resize(instances.classes.size());
  for (std::size_t row = 0; row < instances.size(); ++row) class_counts[instances.labels[row]] += instances.count(row);
  if (std::ranges::max(class_counts) == 0) throw InputError("there are no instances to learn from");
  features = describe_features(instances, options);
  weigh();
  order();
  if (options.algorithm == MemoryAlgorithm::kIb2) keep_misclassified();
  store();
  instances.columns.clear();
  if (options.algorithm == MemoryAlgorithm::kIgTree) {
    tree = DecisionTree(points, levels, {class_counts});
    points = {};
  } else {
    prepare_search();
  }
}

Memory::Memory(DecisionTree pruned, Instances names, MemoryOptions chosen)
    : options(std::move(chosen)),
      instances(std::move(names)),
      class_counts(instances.classes.size()),
      tree(std::move(pruned)) {
  check(instances, options);
  for (const auto [label, count] : tree.classes(tree.root)) class_counts[label] = count;
  for (const Metric metric : options.metrics) features.push_back({.metric = metric});
  scores.resize(features.size());
  weights = options.weights;
  order();
}

void Memory::weigh() {
  scores.resize(features.size());
  parallel_for(features.size(),
               [&](std::size_t i) { scores[i] = score_feature(features[i], class_counts, options.bins); });
  weights.assign(features.size(), 0);
  std::vector<double*> used;
  for (std::size_t i = 0; i < features.size(); ++i) {
    if (features[i].metric == Metric::kIgnore) continue;
    if (options.weighting == FeatureWeighting::kDeviation && options.weights.empty() && features[i].numbers.empty()) {
      throw UsageError(
          fmt::format("weights by standard deviation need numeric features, and feature {} is not", i + 1));
    }
    weights[i] = options.weights.empty() ? scores[i][options.weighting] : options.weights[i];
    used.push_back(&weights[i]);
  }
  if (used.empty()) throw UsageError("all features are ignored; keep at least one");
  if (options.diversify) diversify(used);
}

void Memory::order() {
  permutation = options.permutation;
  if (permutation.empty()) {
    const TreeOrder by = tree_order_of(options);
    std::vector<double> keys;
    for (std::size_t i = 0; i < features.size(); ++i) {
      const bool is_given = !options.weights.empty() && by.measure != FeatureWeighting::kNone;
      keys.push_back(features[i].metric == Metric::kIgnore
                         ? -1
                         : order_key(is_given ? options.weights[i] : scores[i][by.measure], scores[i], by));
      permutation.push_back(i);
    }
    std::ranges::stable_sort(permutation, [&](std::size_t a, std::size_t b) { return keys[a] > keys[b]; });
  }
  std::stable_partition(permutation.begin(), permutation.end(),
                        [&](std::size_t i) { return features[i].metric != Metric::kIgnore; });
  for (const std::size_t i : permutation) {
    if (features[i].metric != Metric::kIgnore) levels.push_back(&features[i]);
  }
  if (options.algorithm == MemoryAlgorithm::kTribl && options.tribl_depth >= levels.size()) {
    throw UsageError(fmt::format("the TRIBL threshold must be below the number of features, {}", levels.size()));
  }
}

void Memory::store() {
  points = Points(instances, features, std::span(permutation).first(levels.size()));
  if (!points.exemplar_weights.empty()) most_exemplar_weight = std::ranges::max(points.exemplar_weights);
}

void Memory::prepare_search() {
  if (compares_vectors(levels[0]->metric)) {
    vectors.emplace(points, levels);
    return;
  }
  std::vector<std::size_t> columns(levels.size());
  std::iota(columns.begin(), columns.end(), 0);
  // TRIBL searches below a node of the tree, so its columns keep that order.
  if (options.algorithm == MemoryAlgorithm::kIb1 || options.algorithm == MemoryAlgorithm::kIb2) {
    std::ranges::stable_sort(
        columns, [&](std::size_t a, std::size_t b) { return weights[permutation[a]] > weights[permutation[b]]; });
  }
  index.emplace(points, levels, std::move(columns), instances.values, options.least_frequency);
}

// IB2 (Aha, Kibler and Albert 1991). All points are there from the start, with no instances until they are kept.
// As in TiMBL, the statistics are those of all instances, and count the ones kept after the bootstrap twice.
void Memory::keep_misclassified() {
  store();
  for (ClassCount& cell : points.cells) cell.count = 0;
  prepare_search();
  std::vector<std::uint32_t> added;
  instances.counts.resize(instances.size(), 1);
  for (std::uint32_t row = 0; row < instances.size(); ++row) {
    if (instances.counts[row] == 0) continue;
    const std::uint32_t point = points.point_of_row[row];
    const Symbol label = instances.labels[row];
    if (row >= std::max<std::size_t>(options.bootstrap, 1)) {
      Query query = query_of({points[point], points.width});
      query.after_tie = has_met_tie;
      const Answer answer = ask(query, AnswerDetail::kVotes);
      has_met_tie = has_met_tie || (answer.tied && !answer.exact);
      if (answer.label == label) {
        instances.counts[row] = 0;
        continue;
      }
      ++class_counts[label];
      added.push_back(row);
    }
    const auto cells = points.cells.begin() + points.class_starts[point];
    std::ranges::find(cells, points.cells.end(), label, &ClassCount::label)->count += instances.counts[row];
  }
  for (const std::size_t i : std::span(permutation).first(levels.size())) {
    for (const std::uint32_t row : added) features[i].count_again(instances.columns[i][row], instances.labels[row]);
  }
  weigh();
}

}  // namespace wortkern
