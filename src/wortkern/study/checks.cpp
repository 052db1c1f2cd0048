#include "wortkern/study/checks.hpp"

#include <algorithm>
#include <numeric>

#include "wortkern/base/unicode.hpp"
#include "wortkern/classify/labelled_texts.hpp"
#include "wortkern/kernels/layer_annotation.hpp"
#include "wortkern/kernels/layer_labels.hpp"
#include "wortkern/study/masked_names.hpp"
#include "wortkern/study/near_duplicates.hpp"

namespace wortkern {
namespace {

Estimate estimate(const Hits& hits, const Task& task) {
  return estimate_accuracy(hits, task.labels, task.groups, task.seed);
}

Estimate cross_validated(Learner& learner, const Task& task, double cost) {
  return estimate(hits_of(learner.cross_validate(task, {&cost, 1}).front(), task.labels), task);
}

/// Each text gets the class that is most common, in the other folds, among texts of about its length.
Estimate by_length_alone(const StudyDesign& design) {
  const Task& task = design.task;
  const std::size_t texts = task.labels.size();
  std::vector<std::size_t> lengths(texts);
  for (std::size_t i = 0; i < texts; ++i) lengths[i] = to_code_points(design.corpus.documents[i].text).size();
  std::vector<std::size_t> sorted = lengths;
  std::ranges::sort(sorted);
  const std::size_t bands = std::clamp<std::size_t>(texts / 25, 4, 20);
  const auto band_of = [&](std::size_t i) {
    return (std::ranges::lower_bound(sorted, lengths[i]) - sorted.begin()) * bands / texts;
  };
  Hits hits(texts);
  for (std::size_t fold = 0; fold < task.fold_count; ++fold) {
    std::vector votes(bands, std::vector<double>(task.classes));
    for (std::size_t i = 0; i < texts; ++i)
      votes[band_of(i)][task.labels[i]] += task.folds[i] != fold ? task.weights[i] : 0;
    for (std::size_t i = 0; i < texts; ++i) {
      if (task.folds[i] != fold) continue;
      const std::vector<double>& own = votes[band_of(i)];
      hits[i] = std::ranges::max_element(own) - own.begin() == task.labels[i] ? 1 : 0;
    }
  }
  return estimate(hits, task);
}

std::vector<CurvePoint> learning_curve(Learner& learner, const Task& task, const Trial& best) {
  const std::size_t texts = task.labels.size();
  const auto per_fold = [&](std::size_t size) { return size - size / task.fold_count; };
  std::vector<CurvePoint> curve;
  for (const std::size_t size : {texts / 8, texts / 4, texts / 2}) {
    if (size < 4 * task.classes) continue;
    Task part = task;
    part.weights.assign(texts, 0);
    for (const std::size_t i : stratified_sample(task.labels, size, task.seed)) part.weights[i] = task.weights[i];
    curve.push_back({per_fold(size), cross_validated(learner, part, best.cost())});
  }
  curve.push_back({per_fold(texts), estimate(best.hits[best.best_cost], task)});
  return curve;
}

/// `documents` are the last of the texts, and `hits` goes with them.
NearDuplicates find_near_duplicates(std::span<const std::string_view> texts, std::span<const std::uint32_t> sides,
                                    const std::vector<Document>& documents, const Hits& hits) {
  const std::vector<bool> flags = has_near_duplicate(texts, sides);
  NearDuplicates found;
  std::size_t other_hits = 0;
  for (std::size_t i = 0; i < documents.size(); ++i) {
    if (flags[texts.size() - documents.size() + i]) {
      found.ids.push_back(documents[i].id);
    } else {
      other_hits += hits[i];
    }
  }
  const std::size_t others = documents.size() - found.ids.size();
  if (others > 0) found.accuracy_without = static_cast<double>(other_hits) / static_cast<double>(others);
  return found;
}

void check_names(const StudyDesign& design, const StudyOptions& options, const Trial& best, Checks& checks) {
  const Matching& matching = options.learning.matching;
  Corpus masked = design.corpus;
  if (options.learning.annotate && !has_layer(Layer::kEntities, masked) && !has_layer(Layer::kPos, masked)) {
    std::vector<std::string> told;
    annotate_for_layers({&masked}, {Layer::kPos, Layer::kEntities}, matching, told);
  }
  if (!has_layer(Layer::kEntities, masked) && !has_layer(Layer::kPos, masked)) return;
  checks.masked_names = mask_names(masked);
  CorpusLayers layers(masked, matching);
  Learner learner(layers, plan_learning(layers, best.setting, options.learning.memory));
  checks.without_names = cross_validated(learner, design.task, best.cost());
}

}  // namespace

Checks run_checks(const StudyDesign& design, const StudyOptions& options, const Trial& best,
                  std::optional<Learner>& learner, const std::optional<Corpus>& test, const StudyResult& result) {
  Checks checks{.length_alone = by_length_alone(design), .learning_curve = learning_curve(*learner, design.task, best)};
  learner.reset();
  check_names(design, options, best, checks);

  std::vector<std::string_view> texts;
  for (const Document& document : design.corpus.documents) texts.emplace_back(document.text);
  checks.across_folds =
      find_near_duplicates(texts, design.task.folds, design.corpus.documents, best.hits[best.best_cost]);
  if (!test) return checks;
  std::vector<std::uint32_t> sides(texts.size(), 0);
  for (const Document& document : test->documents) texts.emplace_back(document.text);
  sides.resize(texts.size(), 1);
  Hits hits;
  for (const Prediction& row : result.test->predictions) hits.push_back(row.label == row.predicted ? 1 : 0);
  checks.in_test = find_near_duplicates(texts, sides, test->documents, hits);
  return checks;
}

}  // namespace wortkern
