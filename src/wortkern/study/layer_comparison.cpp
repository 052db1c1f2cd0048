#include "wortkern/study/layer_comparison.hpp"

#include <algorithm>
#include <array>

#include "wortkern/base/threads.hpp"
#include "wortkern/learn/calibration.hpp"

namespace wortkern {
namespace {

/// The hits of a weighted sum of two sets of scores. The texts of even folds get the weights that the odd ones suggest.
Hits joint_hits(const Task& task, const Scores& first, const Scores& second) {
  Scores joint = first;
  for (const std::uint32_t half : {0U, 1U}) {
    Task others = task;
    for (std::size_t i = 0; i < task.folds.size(); ++i) others.weights[i] *= task.folds[i] % 2 == half ? 0 : 1;
    const std::vector<double> factors = calibrate({&first, &second}, others).factors;
    for (std::size_t i = 0; i < task.folds.size(); ++i) {
      if (task.folds[i] % 2 != half || factors[1] == 0) continue;
      for (std::size_t m = 0; m < joint.machines; ++m) {
        joint[i][m] = static_cast<float>(factors[0] * first[i][m] + factors[1] * second[i][m]);
      }
    }
  }
  return hits_of(joint, task.labels);
}

void correct_for_number(const std::vector<PairedDifference*>& tests) {
  std::vector<double> p_values(tests.size());
  std::ranges::transform(tests, p_values.begin(), [](const PairedDifference* test) { return test->p; });
  const std::vector<double> corrected = family_wise(p_values);
  for (std::size_t i = 0; i < tests.size(); ++i) tests[i]->p = corrected[i];
}

}  // namespace

void compare_layers(const Task& task, const std::vector<Trial>& trials, StudyResult& result) {
  std::vector<const Trial*> leaders;
  for (const Trial& trial : trials) {
    if (trial.scores.size() > 0 && result.cells[trial.cell].layer != kSumRow) leaders.push_back(&trial);
  }
  std::ranges::stable_sort(leaders, std::greater(), &Trial::best_hits);
  const auto hits = [&](std::size_t i) -> const Hits& { return leaders[i]->hits[leaders[i]->best_cost]; };
  result.layers.resize(leaders.size());
  parallel_for(leaders.size(), [&](std::size_t i) {
    LayerResult& layer = result.layers[i];
    layer.cell = leaders[i]->cell;
    layer.accuracy = static_cast<double>(leaders[i]->best_hits) / static_cast<double>(task.labels.size());
    for (std::size_t better = 0; better < i; ++better)
      layer.against.push_back(compare_hits(hits(i), hits(better), task.groups));
    if (i > 0)
      layer.added = compare_hits(joint_hits(task, leaders[0]->scores, leaders[i]->scores), hits(0), task.groups);
  });
  // One family is the tests against one layer.
  std::vector<PairedDifference*> additions;
  for (std::size_t better = 0; better + 1 < leaders.size(); ++better) {
    std::vector<PairedDifference*> family;
    for (std::size_t i = better + 1; i < leaders.size(); ++i) family.push_back(&result.layers[i].against[better]);
    correct_for_number(family);
    additions.push_back(&result.layers[better + 1].added);
  }
  correct_for_number(additions);
}

}  // namespace wortkern
