#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "wortkern/learn/task.hpp"

// From scores to probabilities: the softmax of the scores times a factor. The class with the highest score stays first.
namespace wortkern {

struct Calibration {
  std::vector<double> factors;  ///< one for each source of scores; none is negative
  double loss = 0;              ///< the mean negative log-probability of the right class
};

/// Fits one or two sources at once, on the held-out examples that have weight.
Calibration calibrate(const std::vector<const Scores*>& sources, const Task& task);

/// By class.
std::vector<double> probabilities(const Scores& scores, std::size_t row, double factor);

}  // namespace wortkern
