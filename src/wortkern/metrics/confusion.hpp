#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace wortkern {

/// Scores from 0 to 1; one whose denominator is 0 is 0.
struct ClassScores {
  double precision = 0;
  double recall = 0;
  double f1 = 0;
  std::size_t support = 0;    ///< texts of the class
  std::size_t predicted = 0;  ///< texts that were taken for it
};

/// How often each class was taken for each other.
class Confusion {
 public:
  Confusion() = default;
  explicit Confusion(std::size_t classes) : classes_(classes), counts_(classes * classes) {}

  void add(std::uint32_t actual, std::uint32_t predicted) { ++counts_[actual * classes_ + predicted]; }

  std::size_t classes() const { return classes_; }
  std::size_t count(std::size_t actual, std::size_t predicted) const { return counts_[actual * classes_ + predicted]; }

  std::size_t total() const;
  double accuracy() const;
  ClassScores scores(std::size_t label) const;
  /// The mean F1 of the classes that occur or were predicted.
  double macro_f1() const;

 private:
  std::size_t classes_ = 0;
  std::vector<std::size_t> counts_;
};

}  // namespace wortkern
