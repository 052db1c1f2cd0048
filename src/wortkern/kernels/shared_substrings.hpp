#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "wortkern/kernels/gram.hpp"
#include "wortkern/kernels/kernel.hpp"
#include "wortkern/kernels/layer_kernels.hpp"

namespace wortkern {

struct SharedSubstring {
  std::string text;
  std::size_t length;  ///< in symbols
  std::size_t first_count;
  std::size_t second_count;
  double weight;
  double contribution;  ///< its part of the kernel value
};

struct SharedSubstrings {
  double value = 0;                      ///< of the kernel: the sum of all contributions
  std::size_t count = 0;                 ///< of all shared substrings that have weight
  std::vector<SharedSubstring> largest;  ///< the largest contribution first; among equal ones the shortest
};

/// Takes apart the kernel value of the request's one row and one column, and keeps `most` substrings.
SharedSubstrings shared_substrings(LayerKernels& layer, const Kernel& kernel, const GramRequest& request,
                                   std::size_t most);

}  // namespace wortkern
