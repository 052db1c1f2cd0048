#pragma once

#include <string>
#include <string_view>

#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// Equal for two spellings of one label: in another case or spacing, or as 1 and 1.0.
/// Use it to match the labels of two corpora.
std::string label_key(std::string_view label);

/// Gives all spellings of a label, and of a group, the most frequent one, and says so in the notes.
void merge_spellings(Corpus& corpus);

}  // namespace wortkern
