#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/corpus/symbols.hpp"

// Which texts are not independent of each other. Each function numbers its sets from 0 and gives each document's.
namespace wortkern {

using Partition = std::vector<std::uint32_t>;

/// Texts that differ only in case, spacing or normal form are equal. `known` carries the numbers across corpora.
Partition equal_texts(const Corpus& corpus, SymbolTable& known);

/// By `group`; a document without one is on its own.
Partition named_groups(const Corpus& corpus);

/// The finest partition that splits no set of either.
Partition join(const Partition& first, const Partition& second);

/// The named groups, joined where they share a text. One "Yes." in every novel would leave a single group, so they stay
/// as they are where joining makes a set larger than any of them and than a twentieth of the corpus.
Partition independent_sets(const Corpus& corpus);

/// How many documents each set has.
std::vector<std::size_t> set_sizes(const Partition& partition);

}  // namespace wortkern
