#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "wortkern/base/buffer.hpp"
#include "wortkern/kernels/kernel.hpp"
#include "wortkern/kernels/layer.hpp"
#include "wortkern/learn/vector_kernel.hpp"

namespace wortkern {

/// Where a kernel comes from: a ready matrix, else columns of numbers, else a layer of the texts.
struct SpaceOptions {
  std::string gram;  ///< a file

  std::vector<std::string> columns;  ///< "all" alone stands for all that hold numbers
  VectorKernel vector_kernel;
  bool scale = true;

  Layer layer = Layer::kTokens;
  Kernel kernel{.kind = KernelKind::kBag, .counts = Counts::kLog, .idf = true};
  Matching matching;

  std::size_t memory = memory_limit() / 4 * 3;

  bool reads_texts() const { return gram.empty() && columns.empty(); }
  /// As it would be typed.
  std::string name() const;
};

/// The names of a layer and a kernel as a user gives them; any may be empty.
struct KernelNames {
  std::string layer;
  std::string kernel;
  std::string counts;
  bool idf = false;
};

/// Sets the layer and the kernel, and picks what is not named. `gram` and `columns` must be set. Throws UsageError.
void choose_kernel(const KernelNames& names, SpaceOptions& options);

}  // namespace wortkern
