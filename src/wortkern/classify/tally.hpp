#pragma once

#include <memory>
#include <string>
#include <vector>

#include "wortkern/classify/outcome.hpp"

namespace wortkern {

/// Holds answers against the labels of the texts that have one.
class Tally {
 public:
  virtual ~Tally() = default;

  virtual void add(const Corpus& batch, const Answers& answers) = 0;
  virtual std::vector<std::string> notes() const = 0;
};

/// It refers to `outcome`.
std::unique_ptr<Tally> make_tally(const Outcome& outcome);

}  // namespace wortkern
