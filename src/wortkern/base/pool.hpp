#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace wortkern {

/// Working state that is costly to set up, kept for the next task of any thread.
template <class T>
class Pool {
 public:
  /// An idle item, or a new one from `make`, which returns a pointer to own. It comes back when the result is dropped.
  template <class Make>
  auto borrow(Make&& make) {
    const auto give_back = [this](T* item) {
      const std::lock_guard lock(mutex_);
      idle_.emplace_back(item);
    };
    std::unique_ptr<T, decltype(give_back)> item(nullptr, give_back);
    if (const std::lock_guard lock(mutex_); !idle_.empty()) {
      item.reset(idle_.back().release());
      idle_.pop_back();
    }
    if (!item) item.reset(make());
    return item;
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<T>> idle_;
};

}  // namespace wortkern
