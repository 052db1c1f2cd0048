#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "wortkern/metrics/estimate.hpp"
#include "wortkern/words/word_model.hpp"

namespace wortkern {

/// Words with what was answered for them.
struct Answered {
  std::vector<WordEntry> words;
  std::vector<WordAnswer> answers;
};

struct WordScore {
  std::size_t words = 0;  ///< that have an answer to compare with
  Estimate first;         ///< the first guess is right
  double any = 0;         ///< one of the guesses is
  double error = 0;       ///< the mean absolute error of numbers
  double baseline = 0;    ///< the accuracy of the largest class, or the error of the mean
};

WordScore score_answers(const Answered& answered, WordTask task);

/// Equal words share a fold, and so do the forms of one lemma.
class WordFolds {
 public:
  WordFolds(std::span<const WordEntry> entries, WordTask task, std::size_t folds, std::uint64_t seed);

  /// Below 2 if there are too few words.
  std::size_t count() const { return count_; }
  /// So many folds hold about `words`.
  std::size_t needed_for(std::size_t words) const;

  /// Holds out each of the first `folds` in turn, and learns from `share` of the others.
  Answered validate(const WordRecipe& recipe, std::size_t folds, double share = 1) const;

 private:
  std::span<const WordEntry> entries_;
  std::uint64_t seed_;
  std::size_t count_;
  std::vector<std::uint32_t> folds_;
};

/// What the user has fixed.
struct RecipeLimits {
  std::optional<Encoding> encoding;
  std::optional<bool> uses_svm;
};

/// Settles the encoding and learner for classes and numbers, on some of the folds.
WordRecipe choose_recipe(const WordRecipe& start, const RecipeLimits& limits, std::span<const WordEntry> entries,
                         const WordFolds& folds);

}  // namespace wortkern
