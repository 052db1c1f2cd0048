#pragma once

#include "wortkern/formats/text_table.hpp"

namespace wortkern {

/// Reads CSV or TSV. The header tells which: the separator is the one that sets the wanted names apart.
AddRows delimited_rows(TextParts& text, const ReadOptions& options, Table& table);

/// All its rows at once.
Table read_delimited(ByteSource source, const ReadOptions& options);

}  // namespace wortkern
