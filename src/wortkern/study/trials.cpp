#include "wortkern/study/trials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/progress.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/classify/learner.hpp"
#include "wortkern/study/grid.hpp"

namespace wortkern {
namespace {

/// With more texts, a kernel that has no explicit features takes hours.
constexpr std::size_t kMostTextsForTrees = 20'000;

void add_cell(std::string_view layer, const std::string& family, const std::vector<Setting>& settings,
              const StudyOptions& options, std::size_t texts, std::vector<Trial>& trials, StudyResult& result) {
  result.cells.push_back({.layer = std::string(layer), .family = family});
  for (const Setting& setting : settings) {
    const std::vector<double>& costs = options.learning.costs;
    trials.push_back({setting, result.cells.size() - 1, costs.empty() ? usual_costs(setting, texts) : costs});
    result.cells.back().settings_tried.push_back(setting_text(setting));
    result.cells.back().costs = trials.back().costs;
  }
}

std::vector<Setting> sums(const StudyOptions& options) {
  if (options.sum == Sum::kOfNamedLayers) {
    std::vector<WeightedLayer> all;
    for (const Layer layer : options.layers) all.push_back({layer});
    return {contrast_setting(all, options.learning.matching)};
  }
  std::vector<Setting> settings;
  for (const auto& sum : usual_sums()) {
    const auto is_studied = [&](WeightedLayer part) { return std::ranges::count(options.layers, part.layer) > 0; };
    if (std::ranges::all_of(sum, is_studied)) settings.push_back(contrast_setting(sum, options.learning.matching));
  }
  return settings;
}

void run_trial(CorpusLayers& layers, const Plan& plan, const Task& task, Trial& trial) {
  Learner learner(layers, plan);
  std::vector<Scores> scores = learner.cross_validate(task, trial.costs);
  for (const Scores& at_cost : scores) {
    const std::size_t hits = std::ranges::count(trial.hits.emplace_back(hits_of(at_cost, task.labels)), 1);
    if (hits > trial.best_hits) std::tie(trial.best_cost, trial.best_hits) = std::pair(trial.hits.size() - 1, hits);
  }
  trial.scores = std::move(scores[trial.best_cost]);
  trial.featureless = learner.featureless();
}

}  // namespace

std::vector<Trial> plan_trials(const Corpus& corpus, const StudyOptions& options, StudyResult& result) {
  std::vector<Trial> trials;
  bool skipped_trees = false;
  for (const Layer layer : options.layers) {
    for (const KernelFamily& family : kernel_families(layer, options.learning.matching, options.kernels)) {
      if (options.kernels.empty() && family.needs_trees() && corpus.documents.size() > kMostTextsForTrees) {
        skipped_trees = true;
        continue;
      }
      std::vector<Setting> settings;
      for (const Kernel& kernel : family.kernels) settings.push_back(kernel_setting({{layer}}, kernel));
      if (settings.empty()) settings.push_back(contrast_setting({{layer}}, options.learning.matching));
      add_cell(layer_name(layer), family.name, settings, options, corpus.documents.size(), trials, result);
    }
  }
  if (trials.empty()) throw UsageError("tree kernels need a tree layer, such as tree or phrases, without --unit char");
  if (skipped_trees) {
    result.notes.push_back(fmt::format("With more than {}, tree kernels are left out unless --kernels names them.",
                                       counted(kMostTextsForTrees, "text")));
  }
  if (const auto settings = sums(options); options.sum != Sum::kNone && !settings.empty()) {
    add_cell(kSumRow, std::string(kContrast), settings, options, corpus.documents.size(), trials, result);
  }
  return trials;
}

void keep_best_scores(const StudyResult& result, std::span<Trial> trials) {
  std::map<std::string_view, Trial*> leaders;
  for (Trial& trial : trials) {
    Trial*& leader = leaders[result.cells[trial.cell].layer];
    Trial* loser = leader == nullptr || trial.best_hits > leader->best_hits ? std::exchange(leader, &trial) : &trial;
    if (loser != nullptr) loser->scores = {};
  }
}

void run_trials(const StudyDesign& design, const StudyOptions& options, const StudyResult& result,
                std::span<Trial> trials) {
  Progress progress("study", trials.size());
  for (std::span<Trial> rest = trials; !rest.empty();) {
    const std::string& row = result.cells[rest.front().cell].layer;
    const auto others =
        std::ranges::find_if(rest, [&](const Trial& trial) { return result.cells[trial.cell].layer != row; });
    const std::span<Trial> own(rest.begin(), others);
    rest = {others, rest.end()};

    CorpusLayers layers(design.corpus, options.learning.matching);
    std::vector<Plan> plans;
    for (const Trial& trial : own) plans.push_back(plan_learning(layers, trial.setting, options.learning.memory));
    // Several at once keep every thread busy when there are few folds.
    const std::size_t affordable = options.learning.memory / 4 / (std::ranges::max(plans, {}, &Plan::bytes).bytes + 1);
    parallel_for_at_most(affordable, own.size(), [&](std::size_t i) {
      run_trial(layers, plans[i], design.task, own[i]);
      progress.advance(1, row);
    });
    keep_best_scores(result, own);
  }
}

void write_outcome(const Trial& trial, BinaryWriter& writer) {
  writer.write(trial.hits, trial.best_cost, trial.best_hits, trial.scores.machines, trial.scores.values,
               std::vector<std::uint8_t>(trial.featureless.begin(), trial.featureless.end()));
}

void read_outcome(BinaryReader& reader, Trial& trial) {
  std::vector<std::uint8_t> featureless;
  reader.read(trial.hits, trial.best_cost, trial.best_hits, trial.scores.machines, trial.scores.values, featureless);
  trial.featureless.assign(featureless.begin(), featureless.end());
}

Hits hits_of(const Scores& scores, const std::vector<std::uint32_t>& labels) {
  Hits hits(labels.size());
  for (std::size_t i = 0; i < labels.size(); ++i) hits[i] = scores.winner(i) == labels[i] ? 1 : 0;
  return hits;
}

std::string setting_text(const Setting& setting) {
  if (!setting.supervised) return to_string(setting.terms.front().kernel);
  return std::string(kContrast) + (setting.layers().size() > 1 ? " " + setting.name : "");
}

}  // namespace wortkern
