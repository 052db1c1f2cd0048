#pragma once

#include <vector>

#include "wortkern/study/trials.hpp"

namespace wortkern {

/// Tests the best trials of the single layers against each other, and each for what it adds to the best of them.
void compare_layers(const Task& task, const std::vector<Trial>& trials, StudyResult& result);

}  // namespace wortkern
