#pragma once

#include <optional>
#include <string>

#include "wortkern/words/recipe.hpp"

// Fits lists to their task. What is changed or left out goes into their notes.
namespace wortkern {

/// Settles the task, unless it is `named`, and the mark. Throws InputError if nothing is left to learn from.
WordRecipe prepare_training_list(WordList& list, std::optional<WordTask> named);

/// Keeps every word. An answer that cannot be scored is cleared, and classes are spelled as in `training`.
void prepare_test_list(WordList& list, const WordRecipe& recipe, std::span<const WordEntry> training);

}  // namespace wortkern
