#pragma once

#include <cstddef>

#include "wortkern/learn/kernel_rows.hpp"
#include "wortkern/learn/task.hpp"

namespace wortkern {

/// An example is novel if its score is below 0.
struct OneClass {
  Machines machines;  ///< the weights are by example
  std::size_t held_out = 0;
  std::size_t flagged = 0;  ///< of these
};

/// The one-class SVM (Schölkopf et al. 2001) on the examples that have weight, with LIBSVM's scores. `nu` is below 1.
/// Its threshold is set by examples that lift their own scores, so it flags too many new ones. If `calibrates`, it
/// moves to where it flags the share `nu` of held-out examples, and the score is the sum over the threshold, less 1.
/// Throws InputError if there is nothing to calibrate.
/// `Examples` is KernelRows or const SparseRows.
template <class Examples>
OneClass train_one_class(Examples& kernel, const Task& task, double nu, bool calibrates);

}  // namespace wortkern
