#pragma once

#include <vector>

#include "wortkern/formats/documents/xml_corpus.hpp"
#include "wortkern/ingest/anonymizer.hpp"
#include "wortkern/ingest/name_search.hpp"

namespace wortkern {

/// Puts X1, X2 and so on for the words of IDs that may hide a name, there and where titles and metadata repeat them.
/// A person's code would not do: in a word that can be guessed, it would give the name away. Returns each text's rows.
std::vector<std::vector<KeyRow>> hide_doubtful_paths(std::vector<CorpusText>& texts, const NameSearch& search);

}  // namespace wortkern
