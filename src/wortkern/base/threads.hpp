#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace wortkern {

/// Limits the threads of all later work; 0 means one for each core.
void set_thread_count(std::size_t count);
std::size_t thread_count();

/// Calls `task(i)` for each i below `count`, in any order. An exception from a task reaches the caller.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

/// The same, for tasks of which memory holds only `at_once`; one always runs.
void parallel_for_at_most(std::size_t at_once, std::size_t count, const std::function<void(std::size_t)>& task);

/// Calls `task(begin, end)` for consecutive ranges of `size` items. The cuts do not depend on the thread count.
void parallel_ranges(std::size_t count, std::size_t size, const std::function<void(std::size_t, std::size_t)>& task);

/// While `work` waits for its parallel tasks, this thread takes up no others. Work under a lock needs that.
void run_isolated(const std::function<void()>& work);

/// A stage of a pipeline works on the item in a slot: on several at once, or `in_order` on one after the other.
struct PipelineStage {
  std::function<void(std::size_t slot)> run;
  bool in_order = false;
};

/// How many items a pipeline holds at a time.
std::size_t pipeline_slots();

/// `read` puts the next item into a slot, or returns false. The last stage must be in order. Of several exceptions,
/// that of the earliest item reaches the caller.
void run_pipeline(const std::function<bool(std::size_t slot)>& read, const std::vector<PipelineStage>& stages);

}  // namespace wortkern
