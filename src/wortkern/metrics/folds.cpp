// Greedy stratification: from the largest group down, each goes to the fold that has least of its classes.
#include "wortkern/metrics/folds.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <tuple>

#include "wortkern/base/random.hpp"
#include "wortkern/metrics/groups.hpp"

namespace wortkern {
namespace {

struct Fold {
  std::vector<std::size_t> class_sizes;
  std::size_t size = 0;
};

/// Lower is better: the classes that would lie wholly in this fold, then the imbalance added, then the fold's size.
std::tuple<int, double, std::size_t> cost_of_adding(const GroupContent& group, const Fold& fold,
                                                    const std::vector<std::size_t>& class_sizes) {
  int stranded = 0;
  double imbalance = 0;
  for (const auto& [label, size] : group.parts) {
    if (fold.class_sizes[label] + size == class_sizes[label]) ++stranded;
    const auto whole = static_cast<double>(class_sizes[label]);
    imbalance += static_cast<double>(size * fold.class_sizes[label]) / (whole * whole);
  }
  return {stranded, imbalance, fold.size};
}

}  // namespace

std::vector<std::size_t> groups_per_class(std::span<const std::uint32_t> labels,
                                          std::span<const std::uint32_t> groups) {
  std::vector<std::size_t> counts(count_numbered(labels));
  for (const GroupContent& group : group_contents(labels, groups)) {
    for (const GroupContent::Part& part : group.parts) ++counts[part.label];
  }
  return counts;
}

std::vector<std::uint32_t> stratified_folds(std::span<const std::uint32_t> labels,
                                            std::span<const std::uint32_t> groups, std::size_t fold_count,
                                            std::uint64_t seed) {
  const std::vector<GroupContent> contents = group_contents(labels, groups);
  std::vector<std::size_t> class_sizes(count_numbered(labels));
  for (const std::uint32_t label : labels) ++class_sizes[label];

  std::vector<std::uint32_t> order(contents.size());
  std::iota(order.begin(), order.end(), 0);
  Random(seed).shuffle(order);
  std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t group) { return contents[group].size; });

  std::vector<Fold> folds(fold_count, {std::vector<std::size_t>(class_sizes.size())});
  std::vector<std::uint32_t> fold_of_group(contents.size());
  for (const std::uint32_t group : order) {
    const GroupContent& content = contents[group];
    const auto fold = std::ranges::min_element(
        folds, {}, [&](const Fold& candidate) { return cost_of_adding(content, candidate, class_sizes); });
    for (const auto& [label, size] : content.parts) fold->class_sizes[label] += size;
    fold->size += content.size;
    fold_of_group[group] = static_cast<std::uint32_t>(fold - folds.begin());
  }

  std::vector<std::uint32_t> fold_of_text(groups.size());
  std::ranges::transform(groups, fold_of_text.begin(), [&](std::uint32_t group) { return fold_of_group[group]; });
  return fold_of_text;
}

}  // namespace wortkern
