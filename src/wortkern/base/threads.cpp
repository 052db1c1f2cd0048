#include "wortkern/base/threads.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <optional>

namespace wortkern {

void set_thread_count(std::size_t count) {
  static std::optional<tbb::global_control> limit;
  limit.reset();
  if (count > 0) limit.emplace(tbb::global_control::max_allowed_parallelism, count);
}

std::size_t thread_count() {
  return std::min<std::size_t>(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism),
                               tbb::info::default_concurrency());
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count == 1) return task(0);
  // Tasks are coarse and uneven, so each may be stolen on its own.
  tbb::parallel_for(std::size_t{0}, count, task, tbb::simple_partitioner());
}

void parallel_ranges(std::size_t count, std::size_t size, const std::function<void(std::size_t, std::size_t)>& task) {
  parallel_for((count + size - 1) / size, [&](std::size_t i) { task(i * size, std::min(count, (i + 1) * size)); });
}

}  // namespace wortkern
