#pragma once

#include <cstddef>

#include "wortkern/corpus/corpus.hpp"

// UD's TokenRange=start:end, in code points from the start of the document.
namespace wortkern {

/// Puts it into the MISC of each token or contraction that stands in the text. The first document may be the rest of
/// one that had `before` code points so far.
void add_token_ranges(Corpus& corpus, std::size_t before);

/// For a parsed ConlluPiece: whether its first document began in an earlier piece, if there is one.
bool continues_document(const Corpus& piece);
/// And whether a space that is not in its text would follow, if its last document went on.
bool owes_space(const Corpus& piece);

}  // namespace wortkern
