#pragma once

#include <span>
#include <string>
#include <string_view>

#include "wortkern/corpus/annotation.hpp"

// What writers and drawings ask of a sentence.
namespace wortkern {

/// As it stands in its document's `text`; failing that, its words with spaces between them.
std::string sentence_text(const Annotation& annotation, const Sentence& sentence, std::string_view text);

/// Whether the words of the tree are in another order than those of the sentence.
bool branches_cross(std::span<const Phrase> phrases);

}  // namespace wortkern
