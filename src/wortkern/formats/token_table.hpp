#pragma once

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/formats/result_table.hpp"

namespace wortkern {

/// A row for each token. Sentences count from 1 within their text, and heads are as in CoNLL-U.
ResultTable token_table(const Corpus& corpus);

/// A row for each document, with its metadata.
ResultTable text_table(const Corpus& corpus);

}  // namespace wortkern
