#pragma once

#include "wortkern/base/output_file.hpp"
#include "wortkern/memory/memory_learner.hpp"
#include "wortkern/memory/timbl/score_sheet.hpp"

namespace wortkern {

/// Writes the answer to each row of `file`, on all threads. For leave-one-out it is the training file.
/// `after_tie` is that of `Memory::classify`, which lasts from one fold to the next.
ScoreSheet answer_file(const MemoryLearner& learner, DataFile& file, const TimblCommand& command, OutputFile& out,
                       bool& after_tie);

}  // namespace wortkern
