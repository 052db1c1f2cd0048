#pragma once

#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/formats/table.hpp"

// `read_corpus` for what is in memory already.
namespace wortkern {

Corpus read_table(Table table, const ReadOptions& options);

/// Throws UsageError for options that choose columns or rows, as these were chosen when it was read.
Corpus reread_corpus(Corpus corpus, const ReadOptions& options);

}  // namespace wortkern
