#pragma once

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/formats/table.hpp"

namespace wortkern {

/// Makes a document of each row that --where selects.
Corpus table_to_corpus(Table table, const ReadOptions& options);

}  // namespace wortkern
