#pragma once

#include <string>

#include "wortkern/memory/memory.hpp"
#include "wortkern/memory/timbl/command.hpp"

namespace wortkern {

/// Appends what the output file says of one row: its fields, the answer and whatever +v asks for.
void append_answer(std::string& text, const DataRow& row, const Answer& answer, const Memory& memory,
                   const TimblCommand& command);

}  // namespace wortkern
