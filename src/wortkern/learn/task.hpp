#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// What all classifiers share. Each class has a machine that sets it against the rest; two classes share one.
namespace wortkern {

inline std::size_t machine_count(std::size_t classes) { return classes == 2 ? 1 : classes; }

struct Task {
  std::size_t classes = 0;
  std::vector<std::uint32_t> labels;  ///< numbered from 0
  std::vector<double> weights;        ///< by example; C is multiplied by it, and 0 leaves the example out
  std::vector<std::uint32_t> groups;  ///< numbered from 0
  std::vector<std::uint32_t> folds;   ///< by example
  std::size_t fold_count = 0;         ///< examples in later folds are never held out
  std::uint64_t seed = 1;
};

/// One training for two sides.
struct Machine {
  static constexpr std::uint32_t kNoFold = 0xFFFFFFFF;

  std::uint32_t label;
  std::uint32_t held_out = kNoFold;

  /// The example's weight, negative if it is of another class.
  double signed_weight(const Task& task, std::size_t i) const {
    if (held_out != kNoFold && task.folds[i] == held_out) return 0;
    return task.labels[i] == label ? task.weights[i] : -task.weights[i];
  }
};

/// The machines of each fold in turn.
inline std::vector<Machine> machines_by_fold(const Task& task) {
  std::vector<Machine> machines;
  for (std::uint32_t fold = 0; fold < task.fold_count; ++fold) {
    for (std::uint32_t label = 0; label < machine_count(task.classes); ++label) machines.push_back({label, fold});
  }
  return machines;
}

/// The machines that see all folds.
inline std::vector<Machine> final_machines(const Task& task) {
  std::vector<Machine> machines;
  for (std::uint32_t label = 0; label < machine_count(task.classes); ++label) machines.push_back({label});
  return machines;
}

/// A value for each row and machine.
struct Scores {
  std::size_t machines = 1;
  std::vector<float> values;

  Scores() = default;
  Scores(std::size_t rows, std::size_t classes) : machines(machine_count(classes)), values(rows * machines) {}

  std::size_t size() const { return values.size() / machines; }
  std::size_t classes() const { return std::max<std::size_t>(machines, 2); }
  std::span<float> operator[](std::size_t row) { return {values.data() + row * machines, machines}; }
  std::span<const float> operator[](std::size_t row) const { return {values.data() + row * machines, machines}; }

  /// The second of two classes has the first one's value, negated.
  float of(std::size_t row, std::size_t label) const {
    return label < machines ? values[row * machines + label] : -values[row];
  }
  /// The first among equals.
  std::uint32_t winner(std::size_t row) const {
    if (machines == 1) return values[row] >= 0 ? 0 : 1;
    return std::ranges::max_element((*this)[row]) - (*this)[row].begin();
  }
};

/// Trained machines. A score is the bias plus the sum of `weights` times the inputs: kernel values with the training
/// examples, or features.
struct Machines {
  Scores weights;
  Scores bias;  ///< one row
};

}  // namespace wortkern
