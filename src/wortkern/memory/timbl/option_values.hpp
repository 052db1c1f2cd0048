#pragma once

#include <string>
#include <string_view>

#include "wortkern/memory/timbl/command.hpp"

// Each reads the value of one of TiMBL's options, and throws UsageError.
namespace wortkern {

std::size_t read_count(std::string_view option, std::string_view value, std::size_t least,
                       std::size_t most = 1'000'000'000);
MemoryAlgorithm read_algorithm(std::string_view value);
DataLayout read_layout(std::string_view value);
TreeOrder read_tree_order(std::string_view value);
/// -m without its features.
Metric read_global_metric(std::string_view value);
void read_weighting(std::string_view value, TimblCommand& command);
void read_decay(std::string_view value, MemoryOptions& options);
void read_normalization(std::string_view value, TimblCommand& command);
void read_occurrences(std::string_view value, TimblCommand& command);
void read_verbosity(std::string_view value, bool on, Verbosity& shows);

[[noreturn]] void refuse(std::string_view option);

}  // namespace wortkern
