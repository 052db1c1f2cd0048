#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "wortkern/learn/kernel_rows.hpp"
#include "wortkern/learn/task.hpp"

// Learning numbers. Targets are scaled to a spread of about 1, and of a Task only the folds count.
namespace wortkern {

struct Errors {
  void add(double error) {
    ++count;
    absolute += std::abs(error);
    squared += error * error;
  }
  double mean() const { return absolute / static_cast<double>(count); }
  double root_mean_square() const { return std::sqrt(squared / static_cast<double>(count)); }
  Errors times(double factor) const { return {count, absolute * factor, squared * factor * factor}; }

  std::size_t count = 0;
  double absolute = 0;
  double squared = 0;
};

struct Regression {
  double parameter = 0;  ///< the chosen cost or noise
  Errors errors;         ///< on held-out examples
  Machines machines;     ///< the weights are by example
};

/// For each fold that is held out, the mean target of the others.
std::vector<double> means_without_folds(const Task& task, std::span<const double> targets);

/// The errors of `guess` on the examples that are held out.
Errors held_out_errors(const Task& task, std::span<const double> targets,
                       const std::function<double(std::size_t)>& guess);

/// Tries the parameters in turn, from the smoothest fit on, until two in a row bring no gain. Leaves `machines` empty.
Regression choose_parameter(std::span<const double> parameters, const std::function<Errors(double)>& cross_validate);

/// Support vector regression, with the best of the rising `costs`. Errors up to `epsilon` are free.
/// `Examples` is KernelRows or const SparseRows.
template <class Examples>
Regression train_svr(Examples& kernel, const Task& task, std::span<const double> targets, std::span<const double> costs,
                     double epsilon);

}  // namespace wortkern
