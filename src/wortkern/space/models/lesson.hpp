#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "wortkern/space/models/model_training.hpp"

namespace wortkern {

/// What is to be learned, whatever the kernel. It refers to its arguments, and fills in `training`.
class Lesson {
 public:
  /// Checks the labels and the size, before any kernel is computed. Throws InputError.
  Lesson(const Corpus& corpus, const ModelOptions& options, ModelTraining& training);

  /// `kernel` is the user's, divided by `scale`. The weights are by example.
  Machines learn(KernelRows& kernel, double scale);
  const Task& task() const { return task_; }

 private:
  void read_targets();
  void make_folds(const Partition& equal, std::size_t most);
  Machines learn_classes(KernelRows& kernel, double scale);
  Machines learn_novelty(KernelRows& kernel, double scale);
  Machines learn_numbers(KernelRows& kernel, double scale);
  std::vector<double> costs(std::vector<double> usual, double scale) const;

  const Corpus& corpus_;
  const ModelOptions& options_;
  ModelTraining& training_;
  Task task_;
  std::vector<double> targets_;
};

}  // namespace wortkern
