#pragma once

#include <cstddef>
#include <span>

#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// Appends the documents with their annotation and metadata.
void append_corpus(Corpus part, Corpus& all);

/// A corpus of these documents alone, in this order, with their annotation.
Corpus copy_documents(const Corpus& corpus, std::span<const std::size_t> indices);

}  // namespace wortkern
