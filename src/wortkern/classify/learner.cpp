#include "wortkern/classify/learner.hpp"

#include <algorithm>
#include <utility>

#include "wortkern/base/memory_need.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/classify/features/feature_map.hpp"
#include "wortkern/classify/kernel_block.hpp"
#include "wortkern/learn/linear_svm.hpp"
#include "wortkern/learn/svm.hpp"

namespace wortkern {
namespace {

/// Measured: with more texts, features are faster than a matrix.
constexpr std::size_t kMostTextsForMatrix = 12'000;
/// The program itself takes more, and less would leave no room for rows to be computed together.
constexpr std::size_t kSmallestCache = std::size_t{8} << 20U;

std::map<Layer, const Dictionary*> read_dictionaries(CorpusLayers& layers, const Setting& setting) {
  std::map<Layer, const Dictionary*> dictionaries;
  for (const auto& [layer, kernel, weight] : setting.terms) {
    if (kernel.kind == KernelKind::kDictionary) dictionaries[layer] = &layers[layer].dictionary_for(kernel);
  }
  return dictionaries;
}

KernelRows cached_rows(const std::shared_ptr<const EncodedLayer>& encoded, const Kernel& kernel, std::size_t memory) {
  const Range all{0, encoded->sequences.size()};
  std::vector<float> diagonal;
  for (const bool is_empty : structure_gram<float>(*encoded, kernel, {{0, 1}, all}).featureless) {
    diagonal.push_back(is_empty ? 0 : 1);
  }
  const auto compute = [encoded, kernel](std::span<const std::uint32_t> rows) {
    EncodedLayer picked;
    for (const std::uint32_t row : rows) append_text(*encoded, row, picked);
    return kernel_block<float>(std::move(picked), *encoded, kernel);
  };
  return {std::move(diagonal), compute, memory};
}

Matrix<float> summed_gram(CorpusLayers& layers, const Setting& setting) {
  Matrix<float> sum;
  for (const auto& [layer, kernel, weight] : setting.terms) {
    Matrix<float> gram =
        layers[layer].gram<float>(kernel, GramRequest::square({0, layers[layer].sequences().size()})).values;
    if (setting.terms.size() == 1) return gram;
    if (sum.rows() == 0) sum = Matrix<float>(gram.rows(), gram.rows());
    for (std::size_t i = 0; i < sum.rows(); ++i) {
      for (std::size_t k = 0; k < sum.rows(); ++k) sum[i][k] += static_cast<float>(weight) * gram[i][k];
    }
  }
  return sum;
}

}  // namespace

void require_learning_memory(const Corpus& corpus, std::size_t needed, std::size_t memory) {
  require_memory(corpus.source, "learning from " + counted(corpus.documents.size(), "text"), needed, memory);
}

bool may_use_matrix(const Setting& setting, std::size_t texts) {
  return setting.terms.size() == 1 && !setting.supervised && texts <= kMostTextsForMatrix;
}

Plan plan_kernel_rows(CorpusLayers& layers, const Setting& setting, std::size_t memory) {
  const Setting::Term& first = setting.terms.front();
  if (!is_substring_kernel(first.kernel.kind)) return plan_learning(layers, setting, memory);
  const std::size_t texts = layers.corpus().documents.size();
  const std::size_t matrices = std::min<std::size_t>(setting.terms.size(), 2);
  const std::size_t bytes = matrices * sizeof(float) * texts * texts + layers[first.layer].working_bytes();
  require_learning_memory(layers.corpus(), bytes, memory);
  for (const Setting::Term& term : setting.terms) layers[term.layer].prepare(term.kernel);
  return {setting, Route::kMatrix, memory, bytes};
}

Plan plan_learning(CorpusLayers& layers, const Setting& setting, std::size_t memory) {
  const EncodedTexts texts = layers.texts(setting);
  const auto& [layer, kernel, weight] = setting.terms.front();
  const std::size_t matrix = sizeof(float) * texts.size() * texts.size() + layers[layer].working_bytes();
  if (!is_substring_kernel(kernel.kind) || (matrix <= memory && may_use_matrix(setting, texts.size()))) {
    layers[layer].prepare(kernel);
    return {setting, matrix <= memory ? Route::kMatrix : Route::kCachedRows, memory, std::min(matrix, memory)};
  }
  read_dictionaries(layers, setting);
  const std::size_t features = FeatureMap::bytes_for(setting, texts);
  require_learning_memory(layers.corpus(), features, memory);
  return {setting, Route::kFeatures, memory, 3 * features};
}

Learner::Learner(CorpusLayers& layers, const Plan& plan) : layers_(layers), plan_(plan) {
  const auto& [layer, kernel, weight] = plan.setting.terms.front();
  if (plan.route == Route::kFeatures) {
    make_features();
  } else if (plan.route == Route::kMatrix) {
    kernel_.emplace(summed_gram(layers, plan.setting));
  } else {
    const std::size_t spare = plan.memory - std::min(plan.memory / 2, layers[layer].working_bytes());
    kernel_.emplace(cached_rows(layers[layer].encoded(), kernel, std::max(spare, kSmallestCache)));
  }
}

void Learner::make_features() {
  const Setting& setting = plan_.setting;
  if (!map_)
    map_ = std::make_shared<FeatureMap>(setting, layers_.texts(setting), read_dictionaries(layers_, setting), rows_);
}

std::vector<Scores> Learner::cross_validate(const Task& task, std::span<const double> costs) {
  if (kernel_) return wortkern::cross_validate(*kernel_, task, costs);
  return wortkern::cross_validate(rows_, task, costs, {plan_.setting.supervised, plan_.memory / 4});
}

std::unique_ptr<Scorer> Learner::train(const Task& task, double cost) {
  if (is_substring_kernel(plan_.setting.terms.front().kernel.kind)) {
    make_features();
    require_learning_memory(layers_.corpus(), 2 * sizeof(float) * map_->columns() * machine_count(task.classes),
                            plan_.memory);
  }
  if (kernel_) return scorer_for(train_machines(*kernel_, task, cost));
  return make_feature_scorer(map_, train_machines(rows_, task, cost, {plan_.setting.supervised, plan_.memory / 4}));
}

std::unique_ptr<Scorer> Learner::scorer_for(const Machines& by_text) {
  const Setting::Term& term = plan_.setting.terms.front();
  if (!is_substring_kernel(term.kernel.kind)) return make_kernel_scorer(term, *layers_[term.layer].encoded(), by_text);
  make_features();
  return make_feature_scorer(map_, by_column(rows_, by_text));
}

std::vector<bool> Learner::featureless() const {
  std::vector<bool> flags(layers_.corpus().documents.size());
  for (std::size_t i = 0; i < flags.size(); ++i) {
    flags[i] = kernel_ ? kernel_->diagonal(i) == 0 : rows_[i].columns.empty() && rows_[i].entries.empty();
  }
  return flags;
}

}  // namespace wortkern
