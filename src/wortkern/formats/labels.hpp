#pragma once

#include <string>
#include <unordered_map>

#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// What was chosen in earlier batches of a corpus, by `label_key`.
struct ChosenSpellings {
  std::unordered_map<std::string, std::string> labels;
  std::unordered_map<std::string, std::string> groups;
};

/// Gives all spellings of a label, and of a group, the one chosen earlier or else the most frequent one, and says so in
/// the notes.
void merge_spellings(Corpus& corpus, ChosenSpellings& earlier);

}  // namespace wortkern
