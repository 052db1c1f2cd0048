#pragma once

#include <vector>

#include "wortkern/classify/learning_options.hpp"
#include "wortkern/classify/setting.hpp"
#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// Throws InputError if the texts are sure to be refused for one of these settings once they are annotated, so that
/// the user does not wait for that first.
void require_memory_before_annotation(const Corpus& corpus, const std::vector<Setting>& settings,
                                      const LearningOptions& options);

}  // namespace wortkern
