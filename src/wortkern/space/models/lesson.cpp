#include "wortkern/space/models/lesson.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/classify/learner.hpp"
#include "wortkern/formats/number_columns.hpp"
#include "wortkern/kernels/layer_annotation.hpp"
#include "wortkern/learn/feature_solver.hpp"
#include "wortkern/learn/one_class.hpp"
#include "wortkern/learn/svm.hpp"
#include "wortkern/metrics/folds.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kFewestTexts = 3;
constexpr std::size_t kMostTextsForProcess = 12'000;
constexpr std::size_t kRegressionFolds = 6;
/// The threshold depends on the number of texts, so each fold must leave nearly all.
constexpr std::size_t kNoveltyFolds = 20;

Partition each_alone(std::size_t count) {
  Partition sets(count);
  std::iota(sets.begin(), sets.end(), 0);
  return sets;
}

void check_process_size(const Corpus& corpus, std::size_t memory) {
  const std::size_t count = corpus.documents.size();
  if (count > kMostTextsForProcess) {
    throw InputError(
        corpus.source, 0,
        fmt::format("--method gp takes time cubic in the {}, and the limit is {}; use --method svm, or --sample {}",
                    counted(count, "text"), with_commas(kMostTextsForProcess), kMostTextsForProcess));
  }
  require_learning_memory(corpus, (2 * sizeof(float) + sizeof(double)) * count * count, memory);
}

}  // namespace

Lesson::Lesson(const Corpus& corpus, const ModelOptions& options, ModelTraining& training)
    : corpus_(corpus), options_(options), training_(training) {
  const std::size_t count = training.texts = corpus.documents.size();
  Outcome& outcome = training.predictor.outcome;
  outcome.goal = options.goal;
  if (options.goal != Goal::kClass && count < kFewestTexts) {
    throw InputError(corpus.source, 0,
                     fmt::format("it takes at least {} texts to learn from, not {}", kFewestTexts, count));
  }
  if (options.gaussian_process) check_process_size(corpus, options.training.learning.memory);
  SymbolTable known;
  const Partition equal = options.source.reads_texts() ? equal_texts(corpus, known) : each_alone(count);
  if (options.goal == Goal::kClass) {
    Classes classes;
    task_ = make_class_task(corpus, equal, classes, options.training.learning, training.notes);
    outcome.labels = classes.names();
  } else if (options.goal == Goal::kNovelty) {
    outcome.labels = {"typical", "novel"};
    make_folds(equal, kNoveltyFolds);
  } else {
    outcome.labels = {"high", "low"};
    read_targets();
    make_folds(equal, kRegressionFolds);
  }
}

void Lesson::read_targets() {
  std::vector<std::string_view> cells;
  for (const Document& document : corpus_.documents) cells.emplace_back(document.label);
  const std::string& column = options_.label_column;
  targets_ = parse_number_cells(corpus_, cells, column.empty() ? "label" : column);
  Outcome& outcome = training_.predictor.outcome;
  if (options_.source.reads_texts() && options_.training.keep_texts) outcome.numbers = targets_;
  if (std::ranges::min(targets_) == std::ranges::max(targets_)) {
    throw InputError(corpus_.source, 0,
                     fmt::format("every text has the number {}; name another column with --label", targets_[0]));
  }
  outcome.mean = std::accumulate(targets_.begin(), targets_.end(), 0.0) / static_cast<double>(targets_.size());
  Errors offsets;
  for (const double target : targets_) offsets.add(target - outcome.mean);
  outcome.spread = offsets.root_mean_square();
  if (!std::isnormal(outcome.spread))
    throw InputError(corpus_.source, 0, "the numbers are too large or too small; give them in another unit");
  for (double& target : targets_) target = (target - outcome.mean) / outcome.spread;
}

void Lesson::make_folds(const Partition& equal, std::size_t most) {
  const std::size_t count = equal.size();
  const Partition groups = named_groups(corpus_);
  const auto folds_for = [&](const Partition& units) { return std::min(set_sizes(units).size(), most); };
  Partition units = join(equal, groups);
  if (folds_for(units) < folds_for(groups) && set_sizes(groups).size() < count) units = groups;
  if (folds_for(groups) < 2) {
    units = equal;
    training_.notes.emplace_back(
        "There is only one group, so its texts were held out apart. On texts of other groups, expect more errors.");
  }
  if (folds_for(units) < 2) units = each_alone(count);
  task_ = {.classes = 2,
           .labels = std::vector<std::uint32_t>(count),
           .weights = std::vector(count, 1.0),
           .fold_count = folds_for(units)};
  task_.folds = stratified_folds(task_.labels, units, task_.fold_count, options_.training.learning.seed);
}

void Lesson::set_aside_empty(const std::function<bool(std::size_t)>& is_empty) {
  std::vector<std::size_t> empty;
  for (std::size_t i = 0; i < task_.folds.size(); ++i) {
    if (is_empty(i)) empty.push_back(i);
  }
  if (empty.size() == task_.folds.size())
    throw InputError(corpus_.source, 0, "the kernel is 0 for all texts; choose another");
  if (!empty.empty() && options_.source.reads_texts()) training_.notes.push_back(featureless_note(corpus_, empty));
  if (options_.goal != Goal::kNovelty) return;
  // They lie at the origin, from which the others are to be set apart.
  for (const std::size_t i : empty) task_.weights[i] = 0;
}

Machines Lesson::learn(KernelRows& kernel, double scale) {
  // Each machine computes many rows anew.
  if (!kernel.is_whole()) task_.fold_count = std::min<std::size_t>(task_.fold_count, 2);
  set_aside_empty([&](std::size_t i) { return kernel.diagonal(i) == 0; });
  if (options_.goal == Goal::kClass) return learn_classes(kernel, scale);
  if (options_.goal == Goal::kNovelty) return learn_novelty(kernel, scale);
  return options_.gaussian_process ? learn_process(kernel, scale) : learn_numbers(kernel, scale);
}

Machines Lesson::learn(const SparseRows& rows) {
  task_.fold_count = std::min<std::size_t>(task_.fold_count, 2);  // among so many texts, these hold enough to choose by
  set_aside_empty([&](std::size_t i) { return square_of(rows, i) == 0; });
  return options_.goal == Goal::kNovelty ? learn_novelty(rows, 1) : learn_numbers(rows, 1);
}

std::vector<double> Lesson::costs(std::vector<double> usual, double scale) const {
  std::vector<double> given = options_.training.learning.costs;
  for (double& cost : given) cost *= scale;
  return given.empty() ? std::move(usual) : std::move(given);
}

Machines Lesson::learn_classes(KernelRows& kernel, double scale) {
  const std::vector<double> tried = costs(usual_costs({}, kernel.size()), scale);
  const CostChoice choice = choose_cost(cross_validate(kernel, task_, tried), task_, tried);
  training_.predictor.outcome.calibration = choice.calibration.factors[0];
  training_.parameter = choice.cost / scale;
  training_.held_out = choice.held_out;
  training_.share = choice.accuracy;
  return train_machines(kernel, task_, choice.cost);
}

template <class Examples>
Machines Lesson::learn_novelty(Examples& kernel, double scale) {
  training_.parameter = options_.nu.value_or(kUsualNu);
  OneClass learned = train_one_class(kernel, task_, training_.parameter, options_.calibrates);
  training_.held_out = learned.held_out;
  training_.share =
      static_cast<double>(learned.flagged) / static_cast<double>(std::max<std::size_t>(learned.held_out, 1));
  if (const double least = 1 / static_cast<double>(learned.held_out + 1);
      options_.calibrates && least > training_.parameter) {
    training_.notes.push_back(fmt::format(
        "So few texts allow no share below {}; expect that many new ones to be called novel.", percent(least)));
  }
  if (options_.calibrates && options_.training.kernel && options_.training.kernel->idf) {
    training_.notes.emplace_back(
        "Under --idf, held-out texts look more familiar than new ones, so expect more than --nu of these to be called "
        "novel.");
  }
  if (!options_.calibrates) {
    for (Scores* scores : {&learned.machines.weights, &learned.machines.bias}) {
      for (float& value : scores->values) value *= static_cast<float>(scale);
    }
  }
  return std::move(learned.machines);
}

Machines Lesson::learn_process(KernelRows& kernel, double scale) {
  const auto noises = options_.noise ? std::vector{*options_.noise / scale}
                                     : std::vector{10.0, 3.0, 1.0, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001};
  GaussianProcess process = train_gaussian_process(kernel.whole(), task_, targets_, noises, options_.calibrates);
  if (!options_.calibrates) process.uncertainty.amplitude = scale;
  training_.predictor.uncertainty = std::move(process.uncertainty);
  training_.parameter = process.regression.parameter * scale;
  return record(std::move(process.regression));
}

template <class Examples>
Machines Lesson::learn_numbers(Examples& kernel, double scale) {
  Regression fit = train_svr(kernel, task_, targets_, costs({0.1, 0.3, 1, 3, 10, 30, 100}, scale),
                             options_.epsilon.value_or(kUsualEpsilon));
  training_.parameter = fit.parameter / scale;
  return record(std::move(fit));
}

Machines Lesson::record(Regression fit) {
  const double spread = training_.predictor.outcome.spread;
  const std::vector<double> means = means_without_folds(task_, targets_);
  training_.guessing =
      held_out_errors(task_, targets_, [&](std::size_t i) { return means[task_.folds[i]]; }).times(spread);
  training_.errors = fit.errors.times(spread);
  training_.held_out = fit.errors.count;
  return std::move(fit.machines);
}

}  // namespace wortkern
