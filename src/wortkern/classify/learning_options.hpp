#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "wortkern/base/buffer.hpp"
#include "wortkern/kernels/layer.hpp"

namespace wortkern {

/// What `train` and `study` share.
struct LearningOptions {
  Matching matching;
  bool annotate = true;       ///< whether a model may add what the layers need
  std::vector<double> costs;  ///< rising; none means the usual ones
  std::string class_weights;  ///< as `parse_class_weights` takes them
  std::size_t sample = 0;     ///< the most texts to use; 0 for all
  std::size_t memory = memory_limit() / 4 * 3;
  std::uint64_t seed = 1;
};

}  // namespace wortkern
