#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "wortkern/words/encoding.hpp"
#include "wortkern/words/word_learner.hpp"

namespace wortkern {

enum class WordTask : std::uint8_t { kClass, kNumber, kLemma, kSplit };

/// Throws UsageError.
WordTask parse_word_task(std::string_view name);
std::string_view task_name(WordTask task);

/// All that it takes to make a learner from a list.
struct WordRecipe {
  WordTask task = WordTask::kClass;

  // For classes and numbers.
  bool uses_svm = false;
  Encoding encoding;
  bool value_difference = false;  ///< MVDM, else overlap
  std::size_t neighbours = 1;

  // For splits.
  char32_t mark = U'+';
  std::vector<std::string> known_words;
  std::string language;

  std::string description() const;
  void save(BinaryWriter& writer) const;
  void load(BinaryReader& reader);
};

std::unique_ptr<WordLearner> make_learner(const WordRecipe& recipe, const WordSource& source);

}  // namespace wortkern
