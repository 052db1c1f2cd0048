#include "wortkern/study/study.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/progress.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/kernels/layer_annotation.hpp"
#include "wortkern/kernels/layer_kernels.hpp"
#include "wortkern/learn/svm.hpp"
#include "wortkern/study/class_weights.hpp"
#include "wortkern/study/design.hpp"
#include "wortkern/study/grid.hpp"
#include "wortkern/study/held_out_test.hpp"
#include "wortkern/study/layer_choice.hpp"

namespace wortkern {
namespace {

/// One kernel on one layer, cross-validated.
struct Trial {
  Layer layer;
  Kernel kernel;
  std::size_t cell;
  std::vector<Predictions> predictions;  ///< for each cost
  std::vector<bool> featureless;
};

struct Choice {
  const Trial* trial = nullptr;
  std::size_t cost = 0;
  std::size_t hits = 0;
};

std::vector<Trial> plan_trials(const StudyOptions& options, std::vector<StudyCell>& cells) {
  std::vector<Trial> trials;
  for (const Layer layer : options.layers) {
    for (const KernelFamily& family : kernel_families(layer, options.matching, options.kernels)) {
      cells.push_back({.layer = std::string(layer_name(layer)), .family = family.name});
      for (const Kernel& kernel : family.kernels) {
        trials.push_back({layer, kernel, cells.size() - 1});
        cells.back().settings_tried.push_back(to_string(kernel));
      }
    }
  }
  if (trials.empty()) throw UsageError("tree kernels need a tree layer, such as tree or phrases, without --unit char");
  return trials;
}

/// The matrix of the texts, and with more than two classes that of the largest pair.
std::size_t matrix_bytes(const StudyDesign& design) {
  auto sizes = set_sizes(design.labels);
  std::ranges::sort(sizes, std::greater());
  const std::size_t pair = sizes.size() > 2 ? sizes[0] + sizes[1] : 0;
  return sizeof(float) * (design.labels.size() * design.labels.size() + pair * pair);
}

void check_memory(const StudyDesign& design, std::size_t test_texts, std::size_t memory) {
  const std::size_t needed = matrix_bytes(design) + sizeof(float) * design.labels.size() * test_texts;
  if (needed <= memory) return;
  throw InputError(design.corpus.source, 0,
                   fmt::format("comparing {} with each other takes {} of memory, and {} may be used; study a part "
                               "with --sample N, or allow more with --memory",
                               counted(design.labels.size(), "text"), bytes_text(needed), bytes_text(memory)));
}

void run_trials(const StudyDesign& design, const StudyOptions& options, std::span<const double> class_weights,
                std::span<Trial> trials) {
  Progress progress("study", trials.size());
  while (!trials.empty()) {
    const Layer layer = trials.front().layer;
    const auto others = std::ranges::find_if(trials, [&](const Trial& trial) { return trial.layer != layer; });
    const std::span<Trial> own(trials.begin(), others);
    trials = {others, trials.end()};

    LayerKernels kernels({&design.corpus}, layer, options.matching);
    for (const Trial& trial : own) kernels.prepare(trial.kernel);
    // Several matrices at once keep every thread busy when there are few folds or small pairs of classes.
    const std::size_t affordable = options.memory / 4 / (matrix_bytes(design) + kernels.working_bytes());
    std::atomic<std::size_t> next = 0;
    parallel_for(std::clamp<std::size_t>(affordable, 1, thread_count()), [&](std::size_t /*worker*/) {
      for (std::size_t i = next++; i < own.size(); i = next++) {
        Gram<float> gram = kernels.gram<float>(own[i].kernel, GramRequest::square({0, design.labels.size()}));
        own[i].predictions = cross_validate({gram.values, design.labels, class_weights}, design.folds, options.costs);
        own[i].featureless = std::move(gram.featureless);
        progress.advance(1, layer_name(layer));
      }
    });
  }
}

/// Fills in the cells and the headline, and returns the setting with most hits; the first among equals.
Choice score_trials(const StudyDesign& design, const std::vector<Trial>& trials, StudyResult& result) {
  std::vector<std::vector<Hits>> hits(result.cells.size());
  std::vector<Choice> choices(result.cells.size());
  for (const Trial& trial : trials) {
    for (std::size_t cost = 0; cost < trial.predictions.size(); ++cost) {
      Hits& own = hits[trial.cell].emplace_back(design.labels.size());
      std::ranges::transform(trial.predictions[cost], design.labels, own.begin(), std::equal_to());
      const Choice choice{&trial, cost, std::accumulate(own.begin(), own.end(), std::size_t{0})};
      if (choices[trial.cell].trial == nullptr || choice.hits > choices[trial.cell].hits) choices[trial.cell] = choice;
    }
  }
  const TunedEstimates estimates = estimate_after_tuning(hits, design.labels, design.groups, result.seed);
  for (std::size_t i = 0; i < choices.size(); ++i) {
    result.cells[i].setting = to_string(choices[i].trial->kernel);
    result.cells[i].cost = result.costs[choices[i].cost];
    result.cells[i].estimate = estimates.families[i];
  }
  result.best = estimates.overall;
  result.best_cell = std::ranges::max_element(choices, {}, &Choice::hits) - choices.begin();
  return choices[result.best_cell];
}

Estimate mean_recall(const StudyDesign& design, const Predictions& predicted, std::uint64_t seed) {
  const std::size_t classes = design.classes.names().size();
  std::vector<Hits> hits(classes);
  std::vector<Partition> groups(classes);
  for (std::size_t i = 0; i < predicted.size(); ++i) {
    hits[design.labels[i]].push_back(predicted[i] == design.labels[i] ? 1 : 0);
    groups[design.labels[i]].push_back(design.groups[i]);
  }
  Estimate mean;
  for (std::size_t i = 0; i < classes; ++i) {
    const Estimate recall = estimate_accuracy(hits[i], Partition(hits[i].size()), join(groups[i], groups[i]), seed);
    for (const auto part : {&Estimate::accuracy, &Estimate::low, &Estimate::high}) {
      mean.*part += recall.*part / static_cast<double>(classes);
    }
  }
  return mean;
}

void record_predictions(const StudyDesign& design, const Choice& best, StudyResult& result) {
  const Predictions& predicted = best.trial->predictions[best.cost];
  result.mean_recall = mean_recall(design, predicted, result.seed);
  result.confusion = Confusion(result.labels.size());
  std::vector<std::size_t> featureless;
  for (const std::size_t i : design.input_order) {
    const auto fold = std::ranges::find_if(design.folds, [&](Range range) { return range.contains(i); });
    result.confusion.add(design.labels[i], predicted[i]);
    result.predictions.push_back({design.corpus.documents[i].id, static_cast<std::size_t>(fold - design.folds.begin()),
                                  design.labels[i], predicted[i]});
    if (best.trial->featureless[i]) featureless.push_back(i);
  }
  if (featureless.empty()) return;
  result.notes.push_back(
      fmt::format("The best kernel finds nothing to count in {}, so their similarity to all is 0: {}.",
                  counted(featureless.size(), "text"), name_documents(design.corpus, featureless)));
}

}  // namespace

StudyResult run_study(Corpus corpus, std::optional<Corpus> test, StudyOptions options) {
  if (test && test->documents.empty()) throw InputError(test->source, 0, "there are no labelled texts to test on");
  std::ranges::sort(options.costs);
  StudyDesign design = design_study(std::move(corpus), options.folds, options.sample, options.seed);
  check_memory(design, test ? test->documents.size() : 0, options.memory);
  const std::vector<double> weights = parse_class_weights(options.class_weights, design.classes.names(), design.labels);

  StudyResult result;
  result.source = design.corpus.source;
  result.seed = options.seed;
  result.labels = design.classes.names();
  result.group_count = set_sizes(design.groups).size();
  result.fold_count = design.folds.size();
  result.resamples = kResamples;
  result.costs = options.costs;
  if (!options.class_weights.empty()) result.class_weights = weights;
  result.majority_baseline =
      static_cast<double>(std::ranges::max(set_sizes(design.labels))) / static_cast<double>(design.labels.size());
  if (options.annotate) {
    const auto corpora = test ? std::vector{&design.corpus, &*test} : std::vector{&design.corpus};
    Matching& matching = options.matching;
    matching.language =
        annotate_for_layers(corpora, options.layers, {matching.language, matching.model}, design.corpus.notes);
  }
  result.notes = design.corpus.notes;

  choose_layers(design.corpus, test, options, result);
  std::vector<Trial> trials = plan_trials(options, result.cells);
  run_trials(design, options, weights, trials);
  const Choice best = score_trials(design, trials, result);
  record_predictions(design, best, result);
  if (test) {
    const Setting setting{best.trial->layer, options.matching, best.trial->kernel, options.costs[best.cost], weights};
    result.test = held_out_test(design, setting, *test, options.seed, result.notes);
  }
  return result;
}

}  // namespace wortkern
