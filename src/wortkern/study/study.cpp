#include "wortkern/study/study.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/progress.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/classify/class_weights.hpp"
#include "wortkern/classify/early_refusal.hpp"
#include "wortkern/classify/grouping.hpp"
#include "wortkern/classify/training.hpp"
#include "wortkern/kernels/layer_annotation.hpp"
#include "wortkern/learn/calibration.hpp"
#include "wortkern/space/text_map.hpp"
#include "wortkern/study/checks.hpp"
#include "wortkern/study/closer_look.hpp"
#include "wortkern/study/grid.hpp"
#include "wortkern/study/held_out_test.hpp"
#include "wortkern/study/layer_choice.hpp"
#include "wortkern/study/layer_comparison.hpp"
#include "wortkern/study/patterns/patterns.hpp"
#include "wortkern/study/split_study.hpp"

namespace wortkern {
namespace {

/// Fills in the cells and the headline, and returns the trial with most hits; the first among equals.
const Trial& score_trials(const Task& task, const std::vector<Trial>& trials, StudyResult& result) {
  std::vector<std::vector<Hits>> hits(result.cells.size());
  std::vector<const Trial*> leaders(result.cells.size());
  for (const Trial& trial : trials) {
    hits[trial.cell].insert(hits[trial.cell].end(), trial.hits.begin(), trial.hits.end());
    if (leaders[trial.cell] == nullptr || trial.best_hits > leaders[trial.cell]->best_hits)
      leaders[trial.cell] = &trial;
  }
  const TunedEstimates estimates = estimate_after_tuning(hits, task.labels, task.groups, task.seed);
  for (std::size_t i = 0; i < leaders.size(); ++i) {
    result.cells[i].setting = setting_text(leaders[i]->setting);
    result.cells[i].cost = leaders[i]->cost();
    result.cells[i].estimate = estimates.families[i];
  }
  result.best = estimates.overall;
  result.best_cell = std::ranges::max_element(leaders, {}, &Trial::best_hits) - leaders.begin();
  return *leaders[result.best_cell];
}

Estimate mean_recall(const Task& task, const Hits& all) {
  std::vector<Hits> hits(task.classes);
  std::vector<Partition> groups(task.classes);
  for (std::size_t i = 0; i < all.size(); ++i) {
    hits[task.labels[i]].push_back(all[i]);
    groups[task.labels[i]].push_back(task.groups[i]);
  }
  Estimate mean;
  for (std::size_t i = 0; i < task.classes; ++i) {
    const Estimate recall =
        estimate_accuracy(hits[i], Partition(hits[i].size()), join(groups[i], groups[i]), task.seed);
    for (const auto part : {&Estimate::accuracy, &Estimate::low, &Estimate::high}) {
      mean.*part += recall.*part / static_cast<double>(task.classes);
    }
  }
  return mean;
}

void record_predictions(const StudyDesign& design, const Trial& best, StudyResult& result) {
  const Task& task = design.task;
  result.mean_recall = mean_recall(task, best.hits[best.best_cost]);
  result.confusion = Confusion(task.classes);
  std::vector<std::size_t> featureless;
  for (std::size_t i = 0; i < task.labels.size(); ++i) {
    result.confusion.add(task.labels[i], best.scores.winner(i));
    result.predictions.push_back({design.corpus.documents[i].id, task.folds[i], task.labels[i], best.scores.winner(i)});
    if (best.featureless[i]) featureless.push_back(i);
  }
  if (featureless.empty()) return;
  result.notes.push_back(
      fmt::format("The best kernel finds nothing to count in {}, so their similarity to all is 0: {}.",
                  counted(featureless.size(), "text"), name_documents(design.corpus, featureless)));
}

void add_patterns(const StudyDesign& design, const LearningOptions& options, StudyResult& result) {
  constexpr std::size_t kMostClassesForAllLayers = 20;
  constexpr std::size_t kBytesPerByte = 300;
  std::size_t bytes = 1;
  for (const Document& document : design.corpus.documents) bytes += kBytesPerByte * document.text.size();
  std::vector<std::vector<Pattern>> by_layer(design.task.classes <= kMostClassesForAllLayers ? result.layers.size()
                                                                                             : 1);
  Progress progress("patterns", by_layer.size());
  parallel_for_at_most(options.memory / bytes, by_layer.size(), [&](std::size_t i) {
    const Layer layer = parse_layer(result.cells[result.layers[i].cell].layer);
    by_layer[i] = find_patterns(design, layer, options.matching, options.memory / 4);
    progress.advance();
  });
  for (auto& patterns : by_layer) std::ranges::move(patterns, std::back_inserter(result.patterns));
  result.keywords = find_keywords(design, options.matching);
}

/// Those of the study's settings that do not depend on what annotation yields.
std::vector<Setting> sure_settings(const StudyOptions& options) {
  const Matching& matching = options.learning.matching;
  std::vector<Setting> settings;
  for (const Layer layer : options.layers.empty() ? std::vector{Layer::kChars} : options.layers) {
    for (const KernelFamily& family : kernel_families(layer, matching, options.kernels)) {
      if (family.kernels.empty()) settings.push_back(contrast_setting({{layer}}, matching));
      for (const Kernel& kernel : family.kernels) settings.push_back(kernel_setting({{layer}}, kernel));
    }
  }
  return settings;
}

StudyResult describe_design(const StudyDesign& design) {
  const Task& task = design.task;
  return {.source = design.corpus.source,
          .seed = task.seed,
          .labels = design.classes.names(),
          .group_count = set_sizes(task.groups).size(),
          .fold_count = task.fold_count,
          .resamples = kResamples,
          .majority_baseline =
              static_cast<double>(std::ranges::max(set_sizes(task.labels))) / static_cast<double>(task.labels.size())};
}

}  // namespace

SplitStudy::SplitStudy(Corpus corpus, std::optional<Corpus> test, StudyOptions options) {
  if (test && test->documents.empty()) throw InputError(test->source, 0, "there are no labelled texts to test on");
  require_columns(corpus, options.by);
  LearningOptions& learning = options.learning;
  StudyDesign design = design_study(std::move(corpus), options.folds, learning.sample, learning.seed);
  StudyResult result = describe_design(design);
  const auto weights = parse_class_weights(learning.class_weights, result.labels, design.task.labels);
  design.task.weights = example_weights(weights, design.task.labels);
  if (!learning.class_weights.empty()) result.class_weights = weights;
  is_plain_ = design.corpus.annotation.tokens.empty();
  require_memory_before_annotation(design.corpus, sure_settings(options), learning);
  if (learning.annotate) {
    const auto corpora = test ? std::vector{&design.corpus, &*test} : std::vector{&design.corpus};
    Matching& matching = learning.matching;
    matching.language = annotate_for_layers(corpora, options.layers, matching, design.corpus.notes);
  }
  result.notes = design.corpus.notes;

  choose_layers(design.corpus, test, options, result);
  trials_ = plan_trials(design.corpus, options, result);
  std::tie(design_, test_, options_, result_) =
      std::tuple(std::move(design), std::move(test), std::move(options), std::move(result));
}

std::string SplitStudy::run_cell(std::size_t cell) const {
  std::vector<Trial> own = trials_;
  std::erase_if(own, [&](const Trial& trial) { return trial.cell != cell; });
  run_trials(design_, options_, result_, own);
  BinaryWriter writer;
  for (const Trial& trial : own) write_outcome(trial, writer);
  return writer.bytes();
}

StudyResult SplitStudy::finish(const std::vector<std::string>& cells) const {
  const auto& [design, test, options, learning] = std::tie(design_, test_, options_, options_.learning);
  StudyResult result = result_;
  std::vector<Trial> trials = trials_;
  std::vector<BinaryReader> readers;
  for (const std::string& cell : cells) readers.emplace_back(cell, "a cell of the study");
  if (cells.empty()) {
    run_trials(design, options, result, trials);
  } else {
    for (Trial& trial : trials) read_outcome(readers.at(trial.cell), trial);
    keep_best_scores(result, trials);
  }
  const Trial& best = score_trials(design.task, trials, result);
  record_predictions(design, best, result);
  compare_layers(design.task, trials, result);
  result.breakdowns = break_down(design.corpus, best.hits[best.best_cost], options.by);
  if (options.brief && !test) return result;

  CorpusLayers layers(design.corpus, learning.matching);
  std::optional<Learner> learner(std::in_place, layers, plan_learning(layers, best.setting, learning.memory));
  std::unique_ptr<Scorer> scorer = learner->train(design.task, best.cost());
  if (test) result.test = held_out_test(design, layers, *scorer, *test, result.notes);
  if (options.brief) return result;
  result.checks = run_checks(design, options, best, learner, test, result);
  result.classifier = std::make_shared<Classifier>(assemble_classifier(layers, std::move(scorer), learning.annotate));
  result.classifier->labels = result.labels;
  result.classifier->learned_from_plain_text = is_plain_;
  result.classifier->calibration = calibrate({&best.scores}, design.task).factors[0];
  result.doubts = doubtful_labels(design, best.scores, result.classifier->calibration);
  add_patterns(design, learning, result);
  result.map = sample_map_svg(design.corpus, parse_layer(result.cells[result.layers.front().cell].layer),
                              learning.matching, {.most_dots = kDotsInReport, .seed = learning.seed});
  return result;
}

StudyResult run_study(Corpus corpus, std::optional<Corpus> test, StudyOptions options) {
  return SplitStudy(std::move(corpus), std::move(test), std::move(options)).finish({});
}

}  // namespace wortkern
