#pragma once

#include <cstddef>
#include <functional>

namespace wortkern {

/// Runs `work` with at most so many threads, whatever other callers do; 0 means one for each core.
void run_with_threads(std::size_t count, const std::function<void()>& work);

}  // namespace wortkern
