#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "wortkern/classify/explanation.hpp"
#include "wortkern/learn/regression.hpp"

namespace wortkern {

enum class Goal : std::uint8_t { kClass, kNovelty, kNumber };

/// What a model's scores mean.
struct Outcome {
  Goal goal = Goal::kClass;
  std::vector<std::string> labels;  ///< for one machine, those of a score from 0 up and of one below
  double calibration = 1;           ///< the factor for `probabilities`
  double mean = 0;                  ///< of the training numbers
  double spread = 1;                ///< their standard deviation
  std::vector<double> numbers;      ///< by precedent

  double number(double score) const { return mean + spread * score; }
  /// To so many places that the spread has `digits` digits.
  std::string rounded(double value, int digits = 5) const;
  std::string label_of(const Precedents& precedents, std::size_t text) const;
  /// A sentence about errors in the units of the numbers.
  std::string describe(const Errors& errors, const Errors& guessing, std::string_view noun) const;
};

/// What a model says about some texts.
struct Answers {
  Scores scores;
  std::vector<double> deviations;         ///< of the numbers, if the model knows them
  std::vector<Explanation> explanations;  ///< empty unless asked for
};

}  // namespace wortkern
