#include "wortkern/space/models/model_options.hpp"

#include <fmt/core.h>

#include "wortkern/base/error.hpp"
#include "wortkern/space/kernel_space.hpp"

namespace wortkern {
namespace {

void check_combination(const ModelOptions& options) {
  const auto refuse = [](bool is_wrong, const char* message) {
    if (is_wrong) throw UsageError(message);
  };
  const LearningOptions& learning = options.training.learning;
  const bool is_novelty = options.goal == Goal::kNovelty;
  const bool is_process = options.gaussian_process;
  refuse(options.nu && !is_novelty, "--nu goes with --task novelty");
  refuse(options.epsilon && (options.goal != Goal::kNumber || is_process),
         "--epsilon goes with --task regression and --method svm");
  refuse(options.noise && !is_process, "--noise goes with --task regression and --method gp");
  refuse(!options.calibrates && !is_novelty && !is_process, "--no-calibration goes with --task novelty or --method gp");
  refuse(!learning.costs.empty() && is_novelty, "--task novelty takes --nu in place of --costs");
  refuse(!learning.costs.empty() && is_process, "--method gp takes --noise in place of --costs");
  refuse(!learning.class_weights.empty() && options.goal != Goal::kClass,
         "--class-weights goes with --task classification");
  refuse(!options.training.keep_texts && is_process,
         "--method gp needs the training texts to tell how sure it is; --no-texts goes with --method svm");
}

/// Held-out texts have had a say in the IDF and new ones have not, which would spoil the threshold of novelty.
void name_usual_kernel(const ModelOptions& options, KernelNames& names) {
  const std::vector<WeightedLayer>& layers = options.training.layers;
  const Layer layer = layers.empty() ? Layer::kChars : layers.front().layer;
  const bool has_characters = layer == Layer::kChars || options.training.learning.matching.spell_out;
  if (!has_characters && layers.size() == 1 && is_tree_layer(layer)) return;
  names.kernel = has_characters ? "bounded:5" : (layer <= Layer::kLemmas ? "bounded:2" : "bounded:3");
  if (names.counts.empty()) names.counts = "log";
  names.idf = names.idf || options.goal == Goal::kNumber;
}

}  // namespace

void choose_task(std::string_view task, std::string_view method, ModelOptions& options) {
  options.gaussian_process = method == "gp";
  if (task == "novelty") {
    options.goal = Goal::kNovelty;
  } else if (task == "regression") {
    options.goal = Goal::kNumber;
  } else if (!task.empty() && task != "classification") {
    throw UsageError(fmt::format("--task takes classification, novelty or regression, not '{}'", task));
  }
  if (!method.empty() && method != "svm" && method != "svr" && method != "gp")
    throw UsageError(fmt::format("--method takes svm or gp, not '{}'", method));
  if (!method.empty() && method != "svm" && options.goal != Goal::kNumber)
    throw UsageError(fmt::format("--method {} goes with --task regression", method));
}

void choose_model_kernel(KernelNames names, ModelOptions& options) {
  check_combination(options);
  TrainOptions& training = options.training;
  SpaceOptions& source = options.source;
  if (!training.layers.empty()) names.layer = layer_name(training.layers.front().layer);
  if (options.goal == Goal::kClass && source.reads_texts() && (names.kernel.empty() || names.kernel == kContrast)) {
    if (!names.counts.empty() || names.idf)
      throw UsageError("--counts and --idf go with --kernel, as in --kernel bounded:5");
    return;
  }
  if (names.kernel == kContrast)
    throw UsageError("contrast learns from the classes of texts; name another --kernel, or none");
  if (source.reads_texts() && names.kernel.empty()) name_usual_kernel(options, names);
  source.matching = training.learning.matching;
  choose_kernel(names, source);
  if (!source.reads_texts()) return;
  training.learning.matching = source.matching;
  training.kernel = source.kernel;
  if (training.layers.empty()) training.layers = {{source.layer}};
}

void adapt_reading(const ModelOptions& options, ReadOptions& reading) {
  adapt_reading(options.source, reading);
  reading.labelled = options.goal != Goal::kNovelty;
  reading.lean = true;
}

}  // namespace wortkern
