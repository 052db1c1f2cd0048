#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "wortkern/classify/setting.hpp"
#include "wortkern/learn/task.hpp"

namespace wortkern {

struct Occurrence {
  std::uint32_t text;
  std::uint32_t start;  ///< in the symbols of all texts
};

/// An n-gram, wherever it occurs.
struct Candidate {
  std::size_t length = 0;
  std::vector<Occurrence> occurrences;  ///< in the order of the texts
};

struct Candidates {
  struct Pick {
    std::size_t candidate;
    double weight;  ///< as in Pattern
  };

  std::vector<Candidate> all;
  std::vector<std::vector<Pick>> by_class;  ///< the heaviest first
  std::vector<Candidate> sample;            ///< of the testable ones, drawn at random
  std::size_t testable = 0;                 ///< the n-grams, picked or not, that at least kLeastTextsToTest have
};

/// Fewer could not be significant, and would only add to the number of tests.
inline constexpr std::size_t kLeastTextsToTest = 8;

/// Trains the setting, of n-grams on one layer, and picks those that do most to set each class apart.
Candidates pick_candidates(const Setting& setting, const EncodedTexts& texts, const Task& task, std::size_t memory);

/// Lengthens it, up to `longest`, for as long as nine in ten of its occurrences go on alike. Labels have no say.
void make_maximal(Candidate& candidate, const Sequences& texts, std::size_t longest);

}  // namespace wortkern
