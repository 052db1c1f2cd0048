#pragma once

#include <memory>

#include "wortkern/words/known_words.hpp"
#include "wortkern/words/word_learner.hpp"

namespace wortkern {

/// Learns where words are cut. The parts of each entry's answer must join up to its word.
std::unique_ptr<WordLearner> make_splitter(const WordSource& source, char32_t mark,
                                           std::shared_ptr<const KnownWords> known);

}  // namespace wortkern
