#pragma once

#include "wortkern/formats/byte_source.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/formats/table.hpp"

namespace wortkern {

/// Reads CSV or TSV. The header tells which: the separator is the one that sets the wanted names apart.
Table read_delimited(ByteSource source, const ReadOptions& options);

}  // namespace wortkern
