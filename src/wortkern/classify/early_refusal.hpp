#pragma once

#include "wortkern/classify/learning_options.hpp"
#include "wortkern/classify/setting.hpp"
#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// Throws InputError if even the setting's terms on characters exceed the memory. They are the largest, and need no
/// annotation, so the user does not wait for that first.
void require_memory_for_characters(const Corpus& corpus, Setting setting, const LearningOptions& options);

}  // namespace wortkern
