#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "cli/common.hpp"
#include "cli/embedding.hpp"
#include "cli/protection.hpp"
#include "cli/space_arguments.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/json_text.hpp"
#include "wortkern/space/models/model_training.hpp"

namespace wortkern {
namespace {

std::string json_summary(const ModelTraining& training) {
  const Outcome& outcome = training.predictor.outcome;
  nlohmann::ordered_json json{{"texts", training.texts}};
  if (outcome.goal == Goal::kClass) json["labels"] = outcome.labels;
  json["setting"] = training.setting;
  json[outcome.goal == Goal::kNovelty ? "nu" : (training.predictor.uncertainty ? "noise" : "cost")] =
      training.parameter;
  json["held_out"] = training.held_out;
  if (outcome.goal == Goal::kNumber) {
    json["mae"] = training.errors.mean();
    json["rmse"] = training.errors.root_mean_square();
    json["baseline_mae"] = training.guessing.mean();
    json["baseline_rmse"] = training.guessing.root_mean_square();
  } else {
    json[outcome.goal == Goal::kClass ? "accuracy" : "novel"] = training.share;
  }
  return json_text(json);
}

std::string summary(const ModelTraining& training, const std::string& path) {
  const Predictor& predictor = training.predictor;
  const Outcome& outcome = predictor.outcome;
  const std::string held_out = counted(training.held_out, "held-out text");
  std::string learned = counted(outcome.labels.size(), "class", "classes");
  std::string parameter = predictor.uncertainty ? "--method gp --noise" : "--costs";
  std::string result = fmt::format("That setting got {} of {} right.", percent(training.share), held_out);
  if (outcome.goal == Goal::kNovelty) {
    learned = "what is typical";
    parameter = "--nu";
    result = fmt::format("Its threshold calls {} of {} novel.", percent(training.share), held_out);
  } else if (outcome.goal == Goal::kNumber) {
    learned = "numbers";
    result = outcome.describe(training.errors, training.guessing, "held-out text");
  }
  std::string content;
  if (predictor.texts && predictor.texts->precedents) {
    content =
        fmt::format(" (it holds the training texts{})", predictor.uncertainty ? "" : "; --no-texts leaves them out");
  }
  return fmt::format("Learned {} from {}, with {} {} {:g}.\n{}\nModel: {}{}\n", learned,
                     counted(training.texts, "text"), training.setting, parameter, training.parameter, result, path,
                     content);
}

}  // namespace

void train_verb(Arguments& arguments) {
  std::string corpus_path;
  std::string output;
  std::string task;
  std::string method;
  double nu = -1;
  double epsilon = -1;
  double noise = -1;
  KernelChoice kernel;
  ModelOptions options;
  TrainOptions& settings = options.training;
  ReadOptions reading;
  arguments.positional("CORPUS", corpus_path, "A table of texts and labels, or a folder", Arguments::Need::kOptional);
  arguments.option("-o,--output", "MODEL", output, "The file for the model", Arguments::Need::kRequired);
  arguments.option("--task", "TASK", task, "classification (default), novelty, or regression on the labels");
  const auto add_layers = [&](const std::string& list) {
    for (const std::string& item : split_list(list)) settings.layers.push_back(parse_weighted_layer(item));
  };
  arguments.repeatable("--layer,--layers", "A,B=W", add_layers,
                       "One, or a sum such as chars,pos=0.5 (default: chosen)");
  kernel.add_options(arguments, "Such as bounded:6, subset-tree:0.4 or gaussian (default: by the task)");
  add_source_options(arguments, options.source);
  arguments.flag_off("--no-texts", settings.keep_texts, "Leave out the training texts, which predict --explain shows");
  add_learning_options(arguments, settings.learning);
  arguments.heading("Novelty and regression");
  arguments.number("--nu", nu, 0.001, 0.99, "The share of ordinary new texts to call novel (default 0.1)");
  arguments.option("--method", "METHOD", method, "For regression: svm (default), or gp for standard deviations");
  arguments.number("--epsilon", epsilon, 0, 10, "Errors that svm ignores, in standard deviations (default 0.1)");
  arguments.number("--noise", noise, 1e-6, 1e12,
                   "The variance of gp's noise, over that of the labels (default: chosen)");
  arguments.flag_off("--no-calibration", options.calibrates,
                     "The textbook's threshold of novelty, or deviations of gp");
  add_read_options(arguments, reading);
  arguments.parse();
  if (corpus_path.empty() && options.source.gram.empty()) throw UsageError("name a CORPUS, or a matrix with --gram");
  Embedding* embedding = Embedding::current();
  if (nu >= 0) options.nu = nu;
  if (epsilon >= 0) options.epsilon = epsilon;
  if (noise >= 0) options.noise = noise;
  options.label_column = reading.label_column;
  settings.learning.seed = arguments.seed();
  Matching& matching = settings.learning.matching;
  matching.encoding = reading.encoding;
  choose_task(task, method, options);
  choose_model_kernel({.kernel = kernel.name, .counts = kernel.counts, .idf = kernel.idf}, options);
  adapt_reading(options, reading);
  protect_inputs(arguments, output, {corpus_path, settings.kernel ? settings.kernel->file : ""});
  split_sentences_with({matching.language, matching.model}, reading);
  if (embedding == nullptr) require_model_file(output);

  Corpus corpus = corpus_path.empty() ? Corpus() : read_aloud(corpus_path, reading);
  ModelTraining training = embedding != nullptr && embedding->gram
                               ? train_model(std::move(corpus), std::move(*embedding->gram), options)
                               : train_model(std::move(corpus), options);
  std::ranges::for_each(training.notes, print_note);
  if (embedding != nullptr) {
    embedding->texts["json"] = json_summary(training);
    embedding->predictor = std::make_shared<Predictor>(std::move(training.predictor));
    return;
  }
  training.predictor.save(output);
  write_file("-", arguments.json() ? json_summary(training) : summary(training, output));
}

}  // namespace wortkern
