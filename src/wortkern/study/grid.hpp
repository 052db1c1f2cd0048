#pragma once

#include <string>
#include <vector>

#include "wortkern/kernels/kernel.hpp"
#include "wortkern/kernels/layer.hpp"

namespace wortkern {

/// A column of the heat map: kernels that differ in a parameter to be tuned.
struct KernelFamily {
  std::string name;
  std::vector<Kernel> kernels;  ///< none for the recipe of `train`

  bool needs_trees() const { return !kernels.empty() && is_tree_kernel(kernels[0].kind); }
};

/// The families to try on a layer. Each of `wanted` is a family's name or one kernel such as "spectrum:4"; none means
/// all. Throws UsageError.
std::vector<KernelFamily> kernel_families(Layer layer, const Matching& matching,
                                          const std::vector<std::string>& wanted);

}  // namespace wortkern
