#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// Counts of one kind of item. The measures run from 0 to 1.
struct Score {
  std::string name;
  std::size_t gold = 0;
  std::size_t system = 0;
  std::size_t correct = 0;

  double precision() const { return share(correct, system); }
  double recall() const { return share(correct, gold); }
  double f1() const { return share(2 * correct, gold + system); }

 private:
  static double share(std::size_t part, std::size_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
  }
};

/// The measures of the CoNLL 2018 shared task, then those for entities and phrases; only what `gold` has annotation
/// for. Tokens and sentences may differ. Throws InputError if the texts differ in more than white space.
std::vector<Score> score_annotation(const Corpus& gold, const Corpus& system);

}  // namespace wortkern
