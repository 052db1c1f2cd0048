#pragma once

#include <memory>

#include "wortkern/words/word_learner.hpp"

namespace wortkern {

/// The recipe of `train` on the letters of words.
std::unique_ptr<WordLearner> make_word_svm(const WordSource& source);

}  // namespace wortkern
