#include "wortkern/space/models/model_training.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/classify/labelled_texts.hpp"
#include "wortkern/classify/learner.hpp"
#include "wortkern/formats/matrix_reader.hpp"
#include "wortkern/formats/number_columns.hpp"
#include "wortkern/learn/gram_check.hpp"
#include "wortkern/space/kernel_space.hpp"
#include "wortkern/space/models/lesson.hpp"

namespace wortkern {
namespace {

/// Applies --sample, and returns where the documents that stay were.
std::vector<std::size_t> keep_sample(Corpus& corpus, const ModelOptions& options, std::vector<std::string>& notes) {
  const LearningOptions& learning = options.training.learning;
  const std::size_t total = corpus.documents.size();
  const auto labels = options.goal == Goal::kClass ? Classes().number(corpus) : std::vector<std::uint32_t>(total);
  std::vector<std::size_t> kept =
      stratified_sample(labels, learning.sample == 0 ? total : std::min(learning.sample, total), learning.seed);
  keep_documents(corpus, kept);
  if (kept.size() < total)
    notes.push_back(
        fmt::format("Took a random sample of {} of the {}.", with_commas(kept.size()), counted(total, "text")));
  return kept;
}

ModelTraining classify_texts(Corpus corpus, const TrainOptions& options) {
  Training done = train_classifier(std::move(corpus), options);
  return {Predictor::of(std::move(done.classifier)),
          done.texts,
          done.setting,
          done.cost,
          done.held_out,
          done.accuracy,
          {},
          {},
          done.notes};
}

ModelTraining learn_from_texts(Corpus corpus, const ModelOptions& options) {
  const LearningOptions& learning = options.training.learning;
  const Setting setting =
      kernel_setting(options.training.layers, options.training.kernel.value_or(options.source.kernel));
  ModelTraining training{.setting = setting.name + (learning.matching.fold_case ? " --fold-case" : "")};
  keep_sample(corpus, options, training.notes);
  Lesson lesson(corpus, options, training);
  const std::size_t count = corpus.documents.size();
  // A corpus that is too large must not wait for its annotation to be told so.
  if (options.gaussian_process) require_learning_memory(corpus, sizeof(float) * count * count, learning.memory);
  const bool is_plain = corpus.annotation.tokens.empty();
  CorpusLayers layers(corpus, prepare_training_texts(corpus, setting.layers(), learning, training.notes));
  const Plan plan = (options.gaussian_process ? plan_kernel_rows : plan_learning)(layers, setting, learning.memory);
  if (options.gaussian_process && plan.route != Route::kMatrix) {
    throw InputError(corpus.source, 0,
                     "--method gp needs the whole matrix; allow more with --memory, or use --method svm");
  }
  Learner learner(layers, plan);
  const Machines machines =
      plan.route == Route::kFeatures ? lesson.learn(learner.features()) : lesson.learn(learner.kernel(), 1);
  Classifier classifier = assemble_classifier(layers, learner.scorer_for(machines), learning.annotate);
  classifier.labels = training.predictor.outcome.labels;
  classifier.learned_from_plain_text = is_plain;
  if (options.training.keep_texts)
    classifier.precedents = make_precedents(corpus, lesson.task(), layers.texts(setting));
  training.predictor.texts = std::move(classifier);
  return training;
}

/// The solvers' tolerances and the usual costs suit a kernel whose diagonal is about 1.
void learn_from_matrix(Lesson& lesson, Matrix<float> gram, Predictor& predictor) {
  const std::size_t count = gram.rows();
  std::vector<double> diagonal;
  for (std::size_t i = 0; i < count; ++i) {
    if (gram[i][i] > 0) diagonal.push_back(gram[i][i]);
  }
  const double mean =
      diagonal.empty() ? 1
                       : std::accumulate(diagonal.begin(), diagonal.end(), 0.0) / static_cast<double>(diagonal.size());
  if (std::ranges::all_of(diagonal, [&](double value) { return std::abs(value / mean - 1) < 1e-4; }))
    predictor.usual_diagonal = mean;
  Predictor::Expansion& expansion =
      predictor.expansion = {.width = count, .scale = std::exp2(std::round(std::log2(mean)))};
  if (const auto factor = static_cast<float>(1 / expansion.scale); factor != 1) {
    parallel_for(count, [&](std::size_t i) {
      std::transform(gram[i], gram[i] + count, gram[i], [&](float value) { return value * factor; });
    });
  }
  KernelRows kernel(std::move(gram));
  const Machines machines = lesson.learn(kernel, expansion.scale);
  expansion.machines = {Scores(0, machines.bias.classes()), machines.bias};
  std::vector<float>& kept = expansion.machines.weights.values;
  for (std::size_t i = 0; i < count; ++i) {
    const auto weights = machines.weights[i];
    if (!predictor.uncertainty && std::ranges::count(weights, 0.0F) == std::ssize(weights)) continue;
    expansion.support.push_back(i);
    kept.insert(kept.end(), weights.begin(), weights.end());
  }
}

ModelTraining learn_from_columns(Corpus corpus, const ModelOptions& options) {
  ModelTraining training;
  keep_sample(corpus, options, training.notes);
  Lesson lesson(corpus, options, training);
  require_learning_memory(corpus, sizeof(float) * training.texts * training.texts, options.training.learning.memory);
  SpaceOptions source = options.source;
  if (source.columns == std::vector<std::string>{"all"}) source.columns = find_number_columns(corpus);
  const Matrix<double> points = read_number_columns(corpus, source.columns);
  const FittedKernel kernel = FittedKernel::fit(source.vector_kernel, points, source.scale);
  source.vector_kernel = kernel.kernel;
  training.setting = source.name();
  learn_from_matrix(lesson, kernel.between(points, points), training.predictor);
  const std::vector<std::size_t>& support = training.predictor.expansion.support;
  Matrix<double> kept(support.size(), points.columns());
  for (std::size_t i = 0; i < support.size(); ++i) std::copy_n(points[support[i]], points.columns(), kept[i]);
  training.predictor.columns = {source.columns, kernel, std::move(kept)};
  return training;
}

}  // namespace

ModelTraining train_model(Corpus corpus, Matrix<float> gram, const ModelOptions& options) {
  const std::string& name = options.source.gram;
  if (corpus.documents.empty() && options.goal != Goal::kNovelty) {
    throw UsageError("name a CORPUS too: a table with a label for each row of " + name);
  }
  check_gram(name, gram);
  const std::size_t width = gram.rows();
  match_rows(corpus, name, width);
  ModelTraining training{.setting = options.source.name()};
  const std::vector<std::size_t> kept = keep_sample(corpus, options, training.notes);
  Lesson lesson(corpus, options, training);
  if (kept.size() < width) {
    Matrix<float> part(kept.size(), kept.size());
    for (std::size_t i = 0; i < kept.size(); ++i)
      std::ranges::transform(kept, part[i], [&](std::size_t k) { return gram[kept[i]][k]; });
    gram = std::move(part);
  }
  learn_from_matrix(lesson, std::move(gram), training.predictor);
  training.predictor.expansion.width = width;
  for (std::size_t& example : training.predictor.expansion.support) example = kept[example];
  return training;
}

ModelTraining train_model(Corpus corpus, const ModelOptions& options) {
  const SpaceOptions& source = options.source;
  if (!source.gram.empty()) {
    Matrix<float> gram = read_rows_for(corpus, source.gram, source.matching.encoding);
    return train_model(std::move(corpus), std::move(gram), options);
  }
  if (!source.columns.empty()) return learn_from_columns(std::move(corpus), options);
  if (options.goal == Goal::kClass) return classify_texts(std::move(corpus), options.training);
  return learn_from_texts(std::move(corpus), options);
}

}  // namespace wortkern
