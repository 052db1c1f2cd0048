#pragma once

#include "wortkern/formats/byte_source.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/formats/table.hpp"

namespace wortkern {

/// Reads one JSON object a line. The columns are all keys that occur.
Table read_json_lines(ByteSource source, const ReadOptions& options);

}  // namespace wortkern
