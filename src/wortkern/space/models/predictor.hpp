#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wortkern/classify/prediction.hpp"
#include "wortkern/learn/gaussian_process.hpp"
#include "wortkern/learn/vector_kernel.hpp"

namespace wortkern {

/// Any model of `train`. It reads texts, else columns of numbers, else a ready matrix.
struct Predictor {
  struct Columns {
    std::vector<std::string> names;
    FittedKernel kernel;
    Matrix<double> points;  ///< of the training examples that have weight
  };
  /// Machines on the values of a kernel that is not ours to normalize.
  struct Expansion {
    std::size_t width = 0;             ///< how many training examples there are
    std::vector<std::size_t> support;  ///< those that have weight
    double scale = 1;                  ///< the machines take kernel values divided by it
    Machines machines;
  };

  Outcome outcome;
  std::optional<Classifier> texts;
  std::optional<Columns> columns;
  Expansion expansion;  ///< unless it reads texts
  std::optional<Uncertainty> uncertainty;
  /// The value of each training example of a ready matrix with itself; 0 if they differ.
  double usual_diagonal = 0;

  /// Throws InputError.
  static Predictor load(const std::filesystem::path& path);
  static Predictor of(Classifier classifier);
  void save(const std::filesystem::path& path) const;

  bool takes_matrix() const { return !texts && !columns; }
  /// For a model of texts or columns. Annotates the corpus as far as needed.
  Answers answer(Corpus& corpus, std::optional<ExplainOptions> explaining = {});
  /// For the kernel between new examples, in the rows, and the training examples. Deviations need the `diagonal`, each
  /// new example's value with itself, unless `usual_diagonal` has it. `name` is for messages.
  Answers answer(const Matrix<float>& block, std::span<const double> diagonal, const std::string& name) const;
};

/// What `predict` reads.
struct PredictInput {
  std::string corpus;    ///< beside a matrix, it only gives IDs and labels; without `gram` it may be that matrix
  std::string gram;      ///< new by training examples
  std::string diagonal;  ///< one row or column
};

/// Writes a row for each text, batch by batch. If texts have labels, the last note scores the answers.
void predict_file(Predictor& predictor, PredictInput input, const std::filesystem::path& output,
                  PredictOptions options);

}  // namespace wortkern
