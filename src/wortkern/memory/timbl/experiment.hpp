#pragma once

#include <functional>
#include <string>

#include "wortkern/memory/timbl/command.hpp"

namespace wortkern {

struct TimblConsole {
  /// Whole lines of the report.
  std::function<void(const std::string&)> print;
  std::function<void(const std::string&)> note;
};

/// Trains or loads, saves and tests, as the command says.
void run_timbl(TimblCommand command, const TimblConsole& console);

}  // namespace wortkern
