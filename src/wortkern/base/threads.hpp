#pragma once

#include <cstddef>
#include <functional>

namespace wortkern {

/// Limits the threads of all later work; 0 means one for each core.
void set_thread_count(std::size_t count);
std::size_t thread_count();

/// Calls `task(i)` for each i below `count`, in any order. An exception from a task reaches the caller.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

/// Calls `task(begin, end)` for consecutive ranges of `size` items. The cuts do not depend on the thread count.
void parallel_ranges(std::size_t count, std::size_t size, const std::function<void(std::size_t, std::size_t)>& task);

}  // namespace wortkern
