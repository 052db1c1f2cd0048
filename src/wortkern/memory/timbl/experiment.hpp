#pragma once

#include <functional>
#include <string>

#include "wortkern/memory/memory_learner.hpp"
#include "wortkern/memory/timbl/command.hpp"

namespace wortkern {

struct TimblConsole {
  /// Whole lines of the report.
  std::function<void(const std::string&)> print;
  std::function<void(const std::string&)> note;
};

/// Trains or loads, saves and tests, as the command says.
void run_timbl(TimblCommand command, const TimblConsole& console);

/// The same steps one by one, for instances that come from no file. Loading takes -i, and saving -I.
MemoryLearner train_learner(TimblCommand command, Instances instances, const TimblConsole& console);
MemoryLearner load_learner(TimblCommand command, const TimblConsole& console);
void save_learner(TimblCommand command, const MemoryLearner& learner, const TimblConsole& console);

}  // namespace wortkern
