#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <string>
#include <string_view>

namespace wortkern {

/// One line of progress on standard error, shown only on a terminal and only once the work has taken a moment.
class Progress {
 public:
  Progress(std::string title, std::size_t steps);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// Marks `steps` more as done. Any thread may call it.
  void advance(std::size_t steps = 1, std::string_view detail = {});

 private:
  std::string title_;
  std::size_t steps_;
  std::size_t done_ = 0;
  bool on_terminal_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point next_update_;
  std::mutex mutex_;
};

}  // namespace wortkern
