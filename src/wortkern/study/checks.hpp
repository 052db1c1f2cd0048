#pragma once

#include <optional>

#include "wortkern/classify/learner.hpp"
#include "wortkern/study/trials.hpp"

namespace wortkern {

/// Looks for dull reasons behind the best trial's accuracy. `learner` is that of its setting, and is used up.
/// `test` goes with `result.test`.
Checks run_checks(const StudyDesign& design, const StudyOptions& options, const Trial& best,
                  std::optional<Learner>& learner, const std::optional<Corpus>& test, const StudyResult& result);

}  // namespace wortkern
