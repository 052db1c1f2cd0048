#pragma once

#include <string>

#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// The ISO 639 code of the corpus's main language, from a sample spread over it; empty if it cannot be told.
std::string guess_language(const Corpus& corpus);

/// "de" for "de-DE", "DEU" or "German". Throws UsageError if there is no such language.
std::string parse_language(const std::string& text);

/// "German" for "de"; the code itself if it is unknown.
std::string language_name(const std::string& code);

/// Tells the user of a guess.
std::string guessed_language_note(const std::string& code);

}  // namespace wortkern
