#pragma once

#include <cstddef>
#include <vector>

#include "wortkern/formats/matrix_file.hpp"
#include "wortkern/kernels/gram.hpp"
#include "wortkern/kernels/layer_kernels.hpp"

namespace wortkern {

/// Computes a matrix in as few tiles of rows as `memory` bytes allow, and hands each to the writer.
/// Returns Gram::featureless.
std::vector<bool> write_gram(LayerKernels& layer, const Kernel& kernel, const GramRequest& request, std::size_t memory,
                             MatrixWriter& writer);

}  // namespace wortkern
