#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "wortkern/words/recipe.hpp"

namespace wortkern {

struct WordAnswer {
  Guesses guesses;
  bool is_known = false;
};

/// A training list, and what was learned from it.
class WordModel {
 public:
  WordModel(WordRecipe recipe, std::vector<WordEntry> entries, std::uint64_t seed, BinaryReader* stored = nullptr);

  static bool is_saved_in(const std::filesystem::path& path);
  /// Throws InputError.
  static WordModel load(const std::filesystem::path& path);
  void save(const std::filesystem::path& path) const;

  const WordRecipe& recipe() const { return recipe_; }
  const std::vector<WordEntry>& entries() const { return entries_; }

  /// A known word gets all its answers from the list, the most frequent first.
  std::vector<WordAnswer> answer(std::span<const WordEntry> words) const;

 private:
  WordRecipe recipe_;
  std::vector<WordEntry> entries_;
  std::unique_ptr<WordLearner> learner_;
};

}  // namespace wortkern
