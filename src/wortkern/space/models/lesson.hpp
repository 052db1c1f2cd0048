#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "wortkern/learn/sparse_rows.hpp"
#include "wortkern/space/models/model_training.hpp"

namespace wortkern {

/// What is to be learned, whatever the kernel. It refers to its arguments, and fills in `training`.
class Lesson {
 public:
  /// Checks the labels and the size, before any kernel is computed. Throws InputError.
  Lesson(const Corpus& corpus, const ModelOptions& options, ModelTraining& training);

  /// `kernel` is the user's, divided by `scale`. The weights are by example.
  Machines learn(KernelRows& kernel, double scale);
  /// For novelty, and regression with the SVM.
  Machines learn(const SparseRows& rows);
  const Task& task() const { return task_; }

 private:
  void read_targets();
  void make_folds(const Partition& equal, std::size_t most);
  Machines learn_classes(KernelRows& kernel, double scale);
  void set_aside_empty(const std::function<bool(std::size_t)>& is_empty);
  template <class Examples>
  Machines learn_novelty(Examples& kernel, double scale);
  template <class Examples>
  Machines learn_numbers(Examples& kernel, double scale);
  Machines learn_process(KernelRows& kernel, double scale);
  Machines record(Regression fit);
  std::vector<double> costs(std::vector<double> usual, double scale) const;

  const Corpus& corpus_;
  const ModelOptions& options_;
  ModelTraining& training_;
  Task task_;
  std::vector<double> targets_;
};

}  // namespace wortkern
