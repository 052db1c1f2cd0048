#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "wortkern/memory/memory_learner.hpp"
#include "wortkern/words/recipe.hpp"

namespace wortkern {

/// Answers with the class of the nearest words, or the mean of their numbers.
class SimilarWords final : public WordLearner {
 public:
  SimilarWords(const WordRecipe& recipe, std::span<const WordEntry> entries);

  std::vector<Guesses> guess(std::span<const WordEntry> words) const override;
  void save(BinaryWriter& /*writer*/) const override {}

 private:
  Encoding encoding_;
  std::size_t neighbours_;
  std::vector<double> numbers_;  ///< empty for classes
  MemoryLearner learner_;
};

/// For each word, so many entries whose letters are most like its own.
std::vector<std::vector<std::size_t>> nearest_words(const WordRecipe& recipe, std::span<const WordEntry> entries,
                                                    std::span<const WordEntry> words, std::size_t count);

/// The name and gain ratio of each feature of `make_instances`.
std::vector<std::pair<std::string, double>> feature_weights(const WordRecipe& recipe,
                                                            std::span<const WordEntry> entries);

}  // namespace wortkern
