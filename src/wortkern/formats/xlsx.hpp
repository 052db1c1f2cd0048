#pragma once

#include "wortkern/formats/byte_source.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/formats/table.hpp"

namespace wortkern {

/// Reads the sheet that `options` names, else the one visible sheet that has the wanted columns.
Table read_xlsx(ByteSource source, const ReadOptions& options);

}  // namespace wortkern
