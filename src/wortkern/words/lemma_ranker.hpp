#pragma once

#include <memory>

#include "wortkern/words/word_learner.hpp"

namespace wortkern {

/// Learns how forms become lemmas, and gives every plausible pair of lemma and part of speech.
std::unique_ptr<WordLearner> make_lemma_ranker(const WordSource& source);

}  // namespace wortkern
