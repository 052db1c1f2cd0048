#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wortkern/base/buffer.hpp"
#include "wortkern/corpus/corpus.hpp"
#include "wortkern/kernels/layer.hpp"
#include "wortkern/study/result.hpp"

namespace wortkern {

struct StudyOptions {
  std::vector<Layer> layers;         ///< none means all that the corpus allows
  std::vector<std::string> kernels;  ///< as `kernel_families` takes them
  Matching matching;
  bool annotate = true;  ///< whether a model may add what the layers need
  std::vector<double> costs{0.1, 1, 10, 100};
  std::string class_weights;  ///< as `parse_class_weights` takes them
  std::size_t folds = 10;
  std::size_t sample = 0;  ///< the most texts to use; 0 for all
  std::size_t memory = memory_limit() / 4 * 3;
  std::uint64_t seed = 1;
};

/// Cross-validates every layer with every kernel. `test` is looked at only once the best setting is fixed.
StudyResult run_study(Corpus corpus, std::optional<Corpus> test, StudyOptions options);

}  // namespace wortkern
