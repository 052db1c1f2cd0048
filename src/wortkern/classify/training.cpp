#include "wortkern/classify/training.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "wortkern/base/progress.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/classify/class_weights.hpp"
#include "wortkern/classify/early_refusal.hpp"
#include "wortkern/classify/grouping.hpp"
#include "wortkern/classify/labelled_texts.hpp"
#include "wortkern/classify/learner.hpp"
#include "wortkern/corpus/classes.hpp"
#include "wortkern/corpus/language.hpp"
#include "wortkern/kernels/layer_annotation.hpp"
#include "wortkern/kernels/layer_labels.hpp"
#include "wortkern/learn/calibration.hpp"
#include "wortkern/metrics/folds.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kFolds = 8;

/// A large corpus gets by with fewer folds: one of them holds texts enough to choose by.
std::size_t affordable_folds(const Corpus& corpus, std::size_t classes) {
  constexpr std::size_t kBytesTimesMachines = 60'000'000;
  std::size_t bytes = 1;
  for (const Document& document : corpus.documents) bytes += document.text.size();
  return std::max<std::size_t>(kBytesTimesMachines / (bytes * std::max<std::size_t>(classes, 4)), 1);
}

std::vector<Setting> candidates(const TrainOptions& options) {
  const Matching& matching = options.learning.matching;
  if (options.kernel) {
    const WeightedLayer usual{is_tree_kernel(options.kernel->kind) ? Layer::kTree : Layer::kChars};
    return {kernel_setting(options.layers.empty() ? std::vector{usual} : options.layers, *options.kernel)};
  }
  if (!options.layers.empty()) return {contrast_setting(options.layers, matching)};
  std::vector<Setting> settings;
  for (const auto& sum : usual_sums()) settings.push_back(contrast_setting(sum, matching));
  return settings;
}

}  // namespace

Task make_class_task(const Corpus& corpus, const Partition& texts, Classes& classes, const LearningOptions& options,
                     std::vector<std::string>& notes) {
  Task task{.labels = classes.number(corpus), .seed = options.seed};
  check_class_count(corpus, classes.names());
  task.classes = classes.names().size();
  task.weights = example_weights(parse_class_weights(options.class_weights, classes.names(), task.labels), task.labels);
  task.groups = named_groups(corpus);
  const auto folds_for = [&](const Partition& units) {
    const auto counts = groups_per_class(task.labels, units);
    const auto sizes = set_sizes(task.labels);
    std::size_t folds = kFolds;
    // A class of a few texts must not cost all others their folds.
    for (std::size_t c = 0; c < counts.size(); ++c) folds = std::min(folds, sizes[c] >= kFolds ? counts[c] : folds);
    return folds;
  };
  Partition units = join(texts, task.groups);
  if (folds_for(units) < folds_for(task.groups)) units = task.groups;
  if (folds_for(units) < 2 && set_sizes(task.groups).size() < task.labels.size()) {
    units = texts;
    notes.emplace_back(
        "A class has only one group, so texts of one group were held out apart. On texts of other groups, expect a "
        "lower accuracy, and probabilities that are too sure.");
  }
  const std::size_t folds = std::clamp<std::size_t>(std::min(folds_for(units), set_sizes(units).size()), 2, kFolds);
  task.folds = stratified_folds(task.labels, units, folds, options.seed);
  task.fold_count = std::min(folds, affordable_folds(corpus, task.classes));
  return task;
}

CostChoice choose_cost(const std::vector<Scores>& scores, const Task& task, const std::vector<double>& costs) {
  std::vector<Calibration> calibrations;
  calibrations.reserve(scores.size());
  for (const Scores& each : scores) calibrations.push_back(calibrate({&each}, task));
  const std::size_t best = std::ranges::min_element(calibrations, {}, &Calibration::loss) - calibrations.begin();
  CostChoice choice{costs[best], calibrations[best]};
  std::size_t hits = 0;
  for (std::size_t i = 0; i < task.labels.size(); ++i) {
    if (task.folds[i] >= task.fold_count) continue;
    ++choice.held_out;
    hits += scores[best].winner(i) == task.labels[i] ? 1 : 0;
  }
  choice.accuracy = static_cast<double>(hits) / static_cast<double>(std::max<std::size_t>(choice.held_out, 1));
  return choice;
}

Matching prepare_training_texts(Corpus& corpus, const std::vector<Layer>& layers, const LearningOptions& options,
                                std::vector<std::string>& notes) {
  Matching matching = options.matching;
  if (options.annotate) matching.language = annotate_for_layers({&corpus}, layers, matching, notes);
  if (std::ranges::count(layers, Layer::kStems) > 0 && matching.language.empty())
    matching.language = guess_language(corpus);
  return matching;
}

Precedents make_precedents(const Corpus& corpus, const Task& task, EncodedTexts encoded) {
  Precedents precedents{.labels = task.labels, .encoded = std::move(encoded)};
  precedents.encoded.layers.erase(Layer::kChars);
  for (const Document& document : corpus.documents) {
    for (const std::string* piece : {&document.id, &document.text}) {
      precedents.starts.push_back((precedents.bytes += *piece).size());
    }
  }
  return precedents;
}

Classifier assemble_classifier(CorpusLayers& layers, std::unique_ptr<Scorer> scorer, bool may_annotate) {
  Classifier classifier{.matching = layers.matching(), .scorer = std::move(scorer)};
  Matching& matching = classifier.matching;
  if (may_annotate && classifier.scorer->layers() != std::vector{Layer::kChars}) {
    std::vector<std::string> told;
    classifier.annotator = choose_model({matching.language, matching.model}, layers.corpus(), told);
    matching.language = classifier.annotator->language;
  }
  if (classifier.annotator && std::ranges::any_of(classifier.scorer->layers(), is_sense_layer))
    classifier.word_net = WordNet::read(matching.wordnet, matching.language);
  for (const Layer layer : classifier.scorer->layers())
    classifier.encoders.emplace(layer, std::move(layers[layer].encoder()));
  return classifier;
}

Training train_classifier(Corpus corpus, const TrainOptions& options) {
  const LearningOptions& learning = options.learning;
  std::vector<Setting> settings = candidates(options);
  corpus.notes.clear();
  take_sample(corpus, learning.sample, learning.seed);
  Training training{.texts = corpus.documents.size(), .notes = corpus.notes};
  Classes classes;
  SymbolTable known;
  Task task = make_class_task(corpus, equal_texts(corpus, known), classes, learning, training.notes);
  require_memory_before_annotation(corpus, {settings.front()}, learning);
  Progress progress("train", settings.size() + 2);
  const bool is_plain = corpus.annotation.tokens.empty();
  const Matching matching = prepare_training_texts(corpus, settings.back().layers(), learning, training.notes);
  const auto is_complete = [&](Layer layer) {
    return has_layer(layer, corpus) && documents_without(layer, corpus).empty();
  };
  while (settings.size() > 1 && !std::ranges::all_of(settings.back().layers(), is_complete)) settings.pop_back();
  progress.advance();

  CorpusLayers layers(corpus, matching);
  std::optional<Learner> learner;
  CostChoice best;
  const Setting* chosen = nullptr;
  for (const Setting& setting : settings) {
    const Plan plan = plan_learning(layers, setting, learning.memory);
    // Each machine computes many rows anew.
    if (plan.route == Route::kCachedRows) task.fold_count = std::min<std::size_t>(task.fold_count, 2);
    learner.emplace(layers, plan);
    const std::vector<double> costs = learning.costs.empty() ? usual_costs(setting, training.texts) : learning.costs;
    CostChoice choice = choose_cost(learner->cross_validate(task, costs), task, costs);
    if (chosen == nullptr || choice.calibration.loss < best.calibration.loss) {
      best = std::move(choice);
      chosen = &setting;
    }
    progress.advance();
  }
  if (chosen != &settings.back()) learner.emplace(layers, plan_learning(layers, *chosen, learning.memory));
  training.classifier = assemble_classifier(layers, learner->train(task, best.cost), learning.annotate);
  training.classifier.labels = classes.names();
  training.classifier.learned_from_plain_text = is_plain;
  learner.reset();

  training.setting = chosen->name;
  training.cost = best.cost;
  training.held_out = best.held_out;
  training.accuracy = best.accuracy;
  training.classifier.calibration = best.calibration.factors[0];
  if (options.keep_texts) training.classifier.precedents = make_precedents(corpus, task, layers.texts(*chosen));
  return training;
}

}  // namespace wortkern
