#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "wortkern/base/matrix.hpp"
#include "wortkern/corpus/classes.hpp"
#include "wortkern/corpus/corpus.hpp"
#include "wortkern/study/grouping.hpp"

namespace wortkern {

/// The texts of a study, dealt into folds.
struct StudyDesign {
  Corpus corpus;  ///< ordered by fold; its notes say what was done to it
  Classes classes;
  std::vector<std::uint32_t> labels;
  Partition groups;
  std::vector<Range> folds;
  std::vector<std::size_t> input_order;  ///< the documents, in the order in which they came
};

inline constexpr std::size_t kMostClasses = 500;

/// `sample` is the most texts to keep, in the classes' proportions; 0 keeps all.
/// Throws InputError if the classes do not allow cross-validation.
StudyDesign design_study(Corpus corpus, std::size_t most_folds, std::size_t sample, std::uint64_t seed);

}  // namespace wortkern
