#pragma once

#include <cstdint>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/formats/read_corpus.hpp"

namespace wortkern {

enum class SentenceIds : std::uint8_t { kAsGiven, kAfterDocument };

/// Turns whole annotated documents into the rows that --rows asks for, and applies --label, --group and --where.
/// A row's columns come from its Document, else from its comments, else from those of its document.
void arrange_rows(Corpus& corpus, const ReadOptions& options, SentenceIds ids = SentenceIds::kAsGiven);

}  // namespace wortkern
