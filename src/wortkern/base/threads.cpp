#include "wortkern/base/threads.hpp"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <optional>

#include "wortkern/base/interruption.hpp"
#include "wortkern/base/thread_limit.hpp"

#ifdef WORTKERN_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace wortkern {
namespace {

/// Tells ThreadSanitizer, which cannot see into oneTBB, that all before a `give` precedes all after a later `take`.
struct HandOff {
#ifdef WORTKERN_THREAD_SANITIZER
  void give() { __tsan_release(this); }
  void take() { __tsan_acquire(this); }
#else
  void give() {}
  void take() {}
#endif
};

/// Work that follows one hand-off and precedes another, even if it throws.
class Between {
 public:
  Between(HandOff& after, HandOff& before) : before_(before) { after.take(); }
  ~Between() { before_.give(); }

 private:
  HandOff& before_;
};

/// Lasts while the caller waits for tasks.
struct Fork {
  Fork() { start.give(); }
  ~Fork() { end.take(); }

  HandOff start;
  HandOff end;
};

}  // namespace

void set_thread_count(std::size_t count) {
  static std::optional<tbb::global_control> limit;
  limit.reset();
  if (count > 0) limit.emplace(tbb::global_control::max_allowed_parallelism, count);
}

std::size_t thread_count() {
  return std::min<std::size_t>(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism),
                               tbb::this_task_arena::max_concurrency());
}

void run_with_threads(std::size_t count, const std::function<void()>& work) {
  if (count == 0 || count >= thread_count()) return work();
  Fork fork;
  tbb::task_arena(static_cast<int>(count)).execute([&] {
    const Between task(fork.start, fork.end);
    work();
  });
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  Interruption::check();
  if (count == 1) return task(0);
  Fork fork;
  const auto run = [&, interruption = Interruption::current()](std::size_t i) {
    const Between forked(fork.start, fork.end);
    const Interruption::Scope scope(interruption);
    Interruption::check();
    task(i);
  };
  // Tasks are coarse and uneven, so each may be stolen on its own.
  // Isolated, or an exception in an outer loop would cut this one short, and its caller would go on with half the work.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::parallel_for(std::size_t{0}, count, run, tbb::simple_partitioner(), context);
}

void parallel_for_at_most(std::size_t at_once, std::size_t count, const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  parallel_for(std::min(count, std::clamp<std::size_t>(at_once, 1, thread_count())), [&](std::size_t /*worker*/) {
    for (std::size_t i = next++; i < count; i = next++) task(i);
  });
}

void parallel_ranges(std::size_t count, std::size_t size, const std::function<void(std::size_t, std::size_t)>& task) {
  parallel_for((count + size - 1) / size, [&](std::size_t i) { task(i * size, std::min(count, (i + 1) * size)); });
}

void run_isolated(const std::function<void()>& work) { tbb::this_task_arena::isolate(work); }

std::size_t pipeline_slots() { return 2 * thread_count(); }

void run_pipeline(const std::function<bool(std::size_t)>& read, const std::vector<PipelineStage>& stages) {
  struct Item {
    std::size_t slot = 0;
    std::exception_ptr error;
  };
  const std::size_t slots = pipeline_slots();
  std::vector<HandOff> of_slot(slots);
  std::vector<HandOff> of_stage(stages.size() + 1);
  Fork fork;
  // `turn` is the stage's own hand-off if it runs in order.
  const auto attempt = [&, interruption = Interruption::current()](Item item, HandOff& turn, const auto& work) {
    const Between forked(fork.start, fork.end);
    const Between in_slot(of_slot[item.slot], of_slot[item.slot]);
    const Between in_turn(turn, turn);
    try {
      const Interruption::Scope scope(interruption);
      Interruption::check();
      if (!item.error) work(item.slot);
    } catch (...) {
      item.error = std::current_exception();
    }
    return item;
  };
  std::size_t count = 0;
  bool failed = false;
  auto filters = tbb::make_filter<void, Item>(tbb::filter_mode::serial_in_order, [&](tbb::flow_control& flow) {
    Item item = attempt({count++ % slots}, of_stage.back(), [&](std::size_t slot) {
      if (failed || !read(slot)) flow.stop();
    });
    failed = item.error != nullptr;
    return item;
  });
  for (const PipelineStage& stage : stages) {
    const auto mode = stage.in_order ? tbb::filter_mode::serial_in_order : tbb::filter_mode::parallel;
    filters = filters & tbb::make_filter<Item, Item>(mode, [&, is_last = &stage == &stages.back()](const Item& item) {
                HandOff& turn = stage.in_order ? of_stage[&stage - stages.data()] : of_slot[item.slot];
                Item result = attempt(item, turn, stage.run);
                if (is_last && result.error) std::rethrow_exception(result.error);
                return result;
              });
  }
  tbb::parallel_pipeline(slots,
                         filters & tbb::make_filter<Item, void>(tbb::filter_mode::serial_in_order, [](const Item&) {}));
}

}  // namespace wortkern
