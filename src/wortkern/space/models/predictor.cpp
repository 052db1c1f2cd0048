#include "wortkern/space/models/predictor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/classify/kernel_block.hpp"
#include "wortkern/formats/matrix_reader.hpp"
#include "wortkern/formats/number_columns.hpp"
#include "wortkern/learn/matrix_product.hpp"
#include "wortkern/space/kernel_space.hpp"

namespace wortkern {
namespace {

/// Kernel values are held for so many new examples at a time.
constexpr std::size_t kTile = 512;

template <class Use>
void for_each_tile(std::size_t count, const Use& use) {
  for (std::size_t first = 0; first < count; first += kTile) use(Range{first, std::min(first + kTile, count)});
}

template <class T>
void append(const std::vector<T>& values, std::vector<T>& to) {
  to.insert(to.end(), values.begin(), values.end());
}

/// `block` has a column for each example of the support.
void add_answers(const Predictor& predictor, Matrix<float> block, std::vector<double> diagonal, Answers& answers) {
  const Machines& machines = predictor.expansion.machines;
  const double scale = predictor.expansion.scale;
  Scores scores(block.rows(), machines.bias.classes());
  parallel_for(block.rows(), [&](std::size_t row) {
    std::vector<double> sums(machines.bias.values.begin(), machines.bias.values.end());
    for (std::size_t i = 0; i < block.columns(); ++i) {
      block[row][i] = static_cast<float>(block[row][i] / scale);
      for (std::size_t m = 0; m < sums.size(); ++m)
        sums[m] += static_cast<double>(block[row][i]) * machines.weights[i][m];
    }
    std::ranges::copy(sums, scores[row].begin());
  });
  append(scores.values, answers.scores.values);
  for (double& value : diagonal) value /= scale;
  if (predictor.uncertainty && !diagonal.empty())
    append(predictor.uncertainty->deviations(block, diagonal), answers.deviations);
}

std::vector<double> text_deviations(Classifier& classifier, const Uncertainty& uncertainty, const EncodedTexts& texts) {
  std::vector<double> deviations;
  for_each_tile(texts.size(), [&](Range tile) {
    EncodedTexts some;
    for (const auto& [layer, encoded] : texts.layers) {
      const auto part = std::make_shared<EncodedLayer>();
      for (std::size_t i = tile.begin; i < tile.end; ++i) append_text(*encoded, i, *part);
      some.layers[layer] = part;
    }
    Matrix<float> block(tile.size(), uncertainty.order.size());
    classifier.compare(some,
                       [&](std::size_t text, std::span<const float> row) { std::ranges::copy(row, block[text]); });
    // An empty text counts as normalized too, since nothing is known of it.
    append(uncertainty.deviations(block, std::vector(tile.size(), 1.0)), deviations);
  });
  return deviations;
}

Answers in_units(Answers answers, const Outcome& outcome) {
  for (double& deviation : answers.deviations) deviation *= outcome.spread;
  return answers;
}

std::vector<double> read_diagonal(const std::string& path, std::size_t count, const std::string& encoding) {
  std::vector<std::string> names;
  Matrix<float> values = read_matrix(path, encoding, names);
  if (values.rows() != 1) values = transposed(values);
  if (values.rows() == 1 && values.columns() == count) return {values[0], values[0] + count};
  throw InputError(
      path, 0,
      fmt::format("it must have one row or column, with a value for each of the {}", counted(count, "new text")));
}

void answer_matrix(const Predictor& predictor, const PredictInput& input, const PredictOptions& options,
                   AnswerFile& file) {
  Corpus corpus = input.corpus.empty() ? Corpus() : read_corpus(input.corpus, options.reading);
  const Matrix<float> block = read_rows_for(corpus, input.gram, options.reading.encoding);
  match_rows(corpus, input.gram, block.rows());
  const auto diagonal = input.diagonal.empty() ? std::vector<double>()
                                               : read_diagonal(input.diagonal, block.rows(), options.reading.encoding);
  const Answers answers = predictor.answer(block, diagonal, input.gram);
  if (predictor.uncertainty && answers.deviations.empty()) {
    corpus.notes.emplace_back(
        "The kernel is not normalized, so the column sd needs each new text's value with itself; give these with "
        "--diagonal.");
  }
  file.add(corpus, answers);
}

void check_request(const Predictor& predictor, const PredictInput& input, const PredictOptions& options) {
  if (input.corpus.empty() && input.gram.empty()) throw UsageError("name a CORPUS, or a matrix with --gram");
  if (!input.gram.empty() && !predictor.takes_matrix())
    throw UsageError("this model did not learn from a matrix, so it goes without --gram");
  if (!input.diagonal.empty() && !(predictor.takes_matrix() && predictor.uncertainty))
    throw UsageError("--diagonal goes with a model from --method gp and --gram");
  if (options.explain && !predictor.texts)
    throw UsageError("--explain shows the shares of words, and this model reads no texts");
  if (options.probabilities && predictor.outcome.goal != Goal::kClass)
    throw UsageError("--probabilities goes with a model of classes");
}

}  // namespace

Predictor Predictor::of(Classifier classifier) {
  Predictor predictor{.outcome = {.labels = classifier.labels, .calibration = classifier.calibration}};
  predictor.texts = std::move(classifier);
  return predictor;
}

Answers Predictor::answer(Corpus& corpus, std::optional<ExplainOptions> explaining) {
  Answers answers{Scores(0, outcome.labels.size())};
  if (texts) {
    const EncodedTexts encoded = texts->encode(corpus);
    answers.scores = texts->scorer->score(encoded);
    if (uncertainty) answers.deviations = text_deviations(*texts, *uncertainty, encoded);
    if (explaining) {
      explaining->keeps_sign = outcome.goal != Goal::kClass;
      answers.explanations = explain(*texts, corpus, encoded, answers.scores, *explaining);
    }
  } else if (columns) {
    const Matrix<double> points = read_number_columns(corpus, columns->names);
    for_each_tile(points.rows(), [&](Range tile) {
      Matrix<double> some(tile.size(), points.columns());
      std::copy_n(points[tile.begin], tile.size() * points.stride(), some[0]);
      add_answers(*this, columns->kernel.between(some, columns->points), columns->kernel.diagonal(some), answers);
    });
  } else {
    throw UsageError("this model learned from a matrix, and needs one to answer");
  }
  return in_units(std::move(answers), outcome);
}

Answers Predictor::answer(const Matrix<float>& block, std::span<const double> diagonal, const std::string& name) const {
  if (block.columns() != expansion.width) {
    throw InputError(name, 0,
                     fmt::format("it has {}, but needs a row for each new text and a column for each of the {}",
                                 counted(block.columns(), "column"), counted(expansion.width, "training text")));
  }
  Answers answers{Scores(0, outcome.labels.size())};
  for_each_tile(block.rows(), [&](Range tile) {
    Matrix<float> some(tile.size(), expansion.support.size());
    for (std::size_t row = 0; row < some.rows(); ++row) {
      std::ranges::transform(expansion.support, some[row], [&](std::size_t i) { return block[tile.begin + row][i]; });
    }
    std::vector own(usual_diagonal > 0 ? tile.size() : 0, usual_diagonal);
    if (!diagonal.empty()) own.assign(&diagonal[tile.begin], &diagonal[tile.begin] + tile.size());
    add_answers(*this, std::move(some), std::move(own), answers);
  });
  return in_units(std::move(answers), outcome);
}

void predict_file(Predictor& predictor, PredictInput input, const std::filesystem::path& output,
                  PredictOptions options) {
  check_request(predictor, input, options);
  options.reading.needs_texts = predictor.texts.has_value();
  if (predictor.columns) append(predictor.columns->names, options.reading.kept_columns);
  const Precedents* precedents =
      predictor.texts && predictor.texts->precedents ? &*predictor.texts->precedents : nullptr;
  if (options.explain && options.explain->nearest > 0 && precedents == nullptr)
    options.on_note(
        "This model holds no training texts, so none are shown as nearest; wortkern train makes one that does.");
  AnswerFile file(predictor.outcome, precedents, output, options);
  if (predictor.takes_matrix()) {
    if (input.gram.empty()) std::swap(input.gram, input.corpus);
    answer_matrix(predictor, input, options, file);
  } else {
    read_corpus_in_batches(input.corpus, options.reading,
                           [&](Corpus& batch) { file.add(batch, predictor.answer(batch, options.explain)); });
  }
  file.finish();
}

}  // namespace wortkern
