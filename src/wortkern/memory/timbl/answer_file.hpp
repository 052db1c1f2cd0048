#pragma once

#include "wortkern/base/output_file.hpp"
#include "wortkern/memory/memory_learner.hpp"
#include "wortkern/memory/timbl/score_sheet.hpp"

namespace wortkern {

/// Writes the answer to each row of `file`, on all threads. For leave-one-out it is the training file.
ScoreSheet answer_file(const MemoryLearner& learner, DataFile& file, const TimblCommand& command, OutputFile& out);

}  // namespace wortkern
