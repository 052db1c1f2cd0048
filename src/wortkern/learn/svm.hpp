#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/base/matrix.hpp"

// SVMs for any number of classes, as in LIBSVM: one for each pair of classes, and the class with most votes wins, the
// first among equals.
namespace wortkern {

struct SvmTask {
  const Matrix<float>& gram;
  std::span<const std::uint32_t> labels;  ///< numbered from 0
  std::span<const double> class_weights;  ///< one for each class; C is multiplied by it
};

using Predictions = std::vector<std::uint32_t>;

/// For each of the rising `costs`, every example's class as predicted without its fold.
/// Each fold is a range of consecutive examples, and together they cover all.
std::vector<Predictions> cross_validate(const SvmTask& task, std::span<const Range> folds,
                                        std::span<const double> costs);

/// Trains on all examples, and predicts the columns of `against`, whose rows are the examples.
Predictions train_and_predict(const SvmTask& task, double cost, const Matrix<float>& against);

}  // namespace wortkern
