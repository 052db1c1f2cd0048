#pragma once

#include "wortkern/formats/text_table.hpp"

namespace wortkern {

/// Reads one JSON object a line. The columns are all keys that occur.
AddRows json_rows(TextParts& text, const ReadOptions& options, Table& table);

}  // namespace wortkern
