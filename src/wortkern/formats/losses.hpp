#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/corpus/corpus.hpp"

// Each `note_…` adds a sentence to `losses` if the corpus has what only one format can hold.
namespace wortkern {

/// CoNLL-U's empty nodes, and the comments that are in no field of a Document.
void note_lost_lines(const Corpus& corpus, std::vector<std::string>& losses);
/// TCF's other layers.
void note_lost_layers(const Corpus& corpus, std::vector<std::string>& losses);
/// Text that its tokens do not spell, for formats that rebuild it from them.
void note_lost_text(const Corpus& corpus, std::vector<std::string>& losses);
/// Texts of white space alone, which CoNLL-U cannot hold. Returns their number.
std::size_t note_empty_texts(const Corpus& corpus, std::vector<std::string>& losses);

/// Whether MISC holds more than what other formats keep in their text, lemmas and entities.
bool says_more(std::string_view misc);

}  // namespace wortkern
