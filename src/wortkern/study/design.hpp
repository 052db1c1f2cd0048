#pragma once

#include <cstddef>
#include <cstdint>

#include "wortkern/corpus/classes.hpp"
#include "wortkern/corpus/corpus.hpp"
#include "wortkern/learn/task.hpp"

namespace wortkern {

/// The texts of a study, dealt into folds.
struct StudyDesign {
  Corpus corpus;  ///< its notes say what was done to it
  Classes classes;
  Task task;
};

/// `sample` is the most texts to keep, in the classes' proportions; 0 keeps all.
/// Throws InputError if the classes do not allow cross-validation.
StudyDesign design_study(Corpus corpus, std::size_t most_folds, std::size_t sample, std::uint64_t seed);

}  // namespace wortkern
