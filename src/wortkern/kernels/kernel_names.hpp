#pragma once

#include <string>
#include <vector>

namespace wortkern {

/// One of each kind, as `parse_kernel` takes it: "bag", "spectrum:4" and so on.
std::vector<std::string> kernel_examples();

}  // namespace wortkern
