#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "wortkern/classify/outcome.hpp"
#include "wortkern/classify/training.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/space/space_options.hpp"

namespace wortkern {

struct ModelOptions {
  Goal goal = Goal::kClass;
  bool gaussian_process = false;
  std::optional<double> nu;       ///< the share of texts to call novel
  std::optional<double> epsilon;  ///< in standard deviations of the numbers
  std::optional<double> noise;    ///< as a share of their variance; none lets it choose
  bool calibrates = true;         ///< the threshold of novelty, or the deviations
  std::string label_column;       ///< for messages
  SpaceOptions source;            ///< only for a matrix or columns
  TrainOptions training;
};

inline constexpr double kUsualNu = 0.1;
inline constexpr double kUsualEpsilon = 0.1;

/// Reads the values of --task and --method, which may be empty. Throws UsageError.
void choose_task(std::string_view task, std::string_view method, ModelOptions& options);

/// Sets the kernel, and picks what is not named; the layers are those of `options.training`. Call it once all else is
/// set. Throws UsageError, also for options that do not go together.
void choose_model_kernel(KernelNames names, ModelOptions& options);

/// Has a reader require what the model needs, and no more.
void adapt_reading(const ModelOptions& options, ReadOptions& reading);

}  // namespace wortkern
