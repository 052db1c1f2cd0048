#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "wortkern/base/binary.hpp"
#include "wortkern/words/word_list.hpp"

namespace wortkern {

struct Guess {
  std::string answer;
  std::string pos;

  bool operator==(const Guess&) const = default;
};

/// The likeliest first; there is at least one.
using Guesses = std::vector<Guess>;

/// Answers for words that the training list lacks.
class WordLearner {
 public:
  virtual ~WordLearner() = default;

  /// It uses all threads.
  virtual std::vector<Guesses> guess(std::span<const WordEntry> words) const = 0;
  /// Only what the training list does not give again at once.
  virtual void save(BinaryWriter& writer) const = 0;
};

/// Where a learner comes from: the list, and a `stored` state unless it is to be trained.
struct WordSource {
  std::span<const WordEntry> entries;
  std::uint64_t seed = 1;
  BinaryReader* stored = nullptr;
};

}  // namespace wortkern
