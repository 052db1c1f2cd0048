#include "wortkern/learn/svm.hpp"

#include <algorithm>

#include "wortkern/base/threads.hpp"
#include "wortkern/learn/smo_scans.hpp"
#include "wortkern/learn/svm_solver.hpp"

namespace wortkern {
namespace {

/// One training, and the columns of a matrix that it predicts.
struct Trial {
  Range held_out;
  Range predicted;
};

/// The examples of two classes.
class ClassPair {
 public:
  ClassPair(const SvmTask& task, std::uint32_t first, std::uint32_t second)
      : task_(task), first_(first), second_(second) {
    for (std::uint32_t i = 0; i < task.labels.size(); ++i) {
      if (task.labels[i] == first || task.labels[i] == second) members_.push_back(i);
    }
    if (members_.size() == task.labels.size()) return;
    own_gram_ = Matrix<float>(members_.size(), members_.size());
    parallel_ranges(members_.size(), 128, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        const float* row = task.gram[members_[i]];
        std::ranges::transform(members_, own_gram_[i], [&](std::uint32_t member) { return row[member]; });
      }
    });
  }

  /// `votes[c]` counts by column and class for the cost c.
  void vote(const Trial& trial, std::span<const double> costs, const Matrix<float>& against,
            std::vector<Matrix<std::uint16_t>>& votes) const {
    if (members_.empty()) return;
    SvmSolver solver(members_.size() == task_.labels.size() ? task_.gram : own_gram_, weights(trial.held_out));
    for (std::size_t c = 0; c < costs.size(); ++c) {
      solver.solve(costs[c]);
      std::vector<double> scores(trial.predicted.size(), solver.bias());
      for (std::size_t i = 0; i < members_.size(); ++i) {
        const double coefficient = solver.coefficients()[i];
        if (coefficient == 0) continue;
        add_scaled(against[members_[i]] + trial.predicted.begin, coefficient, scores.size(), scores.data());
      }
      for (std::size_t i = 0; i < scores.size(); ++i) {
        ++votes[c][trial.predicted.begin + i][scores[i] > 0 ? first_ : second_];
      }
    }
  }

 private:
  std::vector<double> weights(Range held_out) const {
    std::vector<double> weights;
    weights.reserve(members_.size());
    for (const std::uint32_t member : members_) {
      const double weight =
          task_.labels[member] == first_ ? task_.class_weights[first_] : -task_.class_weights[second_];
      weights.push_back(held_out.contains(member) ? 0 : weight);
    }
    return weights;
  }

  const SvmTask& task_;
  std::uint32_t first_;
  std::uint32_t second_;
  std::vector<std::uint32_t> members_;
  Matrix<float> own_gram_;  ///< empty if the pair is the whole task
};

std::vector<Predictions> run_trials(const SvmTask& task, std::span<const Trial> trials, std::span<const double> costs,
                                    const Matrix<float>& against) {
  const std::size_t classes = task.class_weights.size();
  std::vector votes(costs.size(), Matrix<std::uint16_t>(against.columns(), classes));
  for (std::uint32_t first = 0; first < classes; ++first) {
    for (std::uint32_t second = first + 1; second < classes; ++second) {
      const ClassPair pair(task, first, second);
      parallel_for(trials.size(), [&](std::size_t i) { pair.vote(trials[i], costs, against, votes); });
    }
  }
  std::vector predictions(costs.size(), Predictions(against.columns()));
  for (std::size_t c = 0; c < costs.size(); ++c) {
    for (std::size_t i = 0; i < against.columns(); ++i) {
      predictions[c][i] = std::max_element(votes[c][i], votes[c][i] + classes) - votes[c][i];
    }
  }
  return predictions;
}

}  // namespace

std::vector<Predictions> cross_validate(const SvmTask& task, std::span<const Range> folds,
                                        std::span<const double> costs) {
  std::vector<Trial> trials;
  for (const Range fold : folds) trials.push_back({fold, fold});
  return run_trials(task, trials, costs, task.gram);
}

Predictions train_and_predict(const SvmTask& task, double cost, const Matrix<float>& against) {
  const Trial trial{{}, {0, against.columns()}};
  return run_trials(task, {&trial, 1}, {&cost, 1}, against).front();
}

}  // namespace wortkern
