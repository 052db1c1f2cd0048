#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wortkern/classify/learning_options.hpp"
#include "wortkern/corpus/corpus.hpp"
#include "wortkern/kernels/layer.hpp"
#include "wortkern/study/result.hpp"

namespace wortkern {

/// Which weighted sum of layers gets a row.
enum class Sum : std::uint8_t { kNone, kUsual, kOfNamedLayers };

struct StudyOptions {
  std::vector<Layer> layers;         ///< none means all that the corpus allows
  std::vector<std::string> kernels;  ///< as `kernel_families` takes them
  Sum sum = Sum::kNone;
  std::size_t folds = 10;
  std::vector<std::string> by;  ///< columns by which to break accuracy down; none picks those that suit
  bool brief = false;           ///< without patterns, checks and doubtful labels
  LearningOptions learning;
};

/// Cross-validates every layer with every kernel. `test` is looked at only once the best setting is fixed.
StudyResult run_study(Corpus corpus, std::optional<Corpus> test, StudyOptions options);

}  // namespace wortkern
