#pragma once

#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// Gives all spellings of a label, and of a group, the most frequent one, and says so in the notes.
void merge_spellings(Corpus& corpus);

}  // namespace wortkern
