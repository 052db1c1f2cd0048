#include "wortkern/base/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace wortkern {
namespace {

using namespace std::chrono_literals;
constexpr const char* kClearLine = "\r\x1b[K";

}  // namespace

Progress::Progress(std::string title, std::size_t steps)
    : title_(std::move(title)),
      steps_(std::max<std::size_t>(steps, 1)),
      on_terminal_(isatty(STDERR_FILENO) != 0),
      next_update_(std::chrono::steady_clock::now() + 300ms) {}

Progress::~Progress() {
  if (shown_) std::fputs(kClearLine, stderr);
}

void Progress::advance(std::size_t steps, std::string_view detail) {
  if (!on_terminal_) return;
  const std::lock_guard lock(mutex_);
  done_ = std::min(done_ + steps, steps_);
  const auto now = std::chrono::steady_clock::now();
  if (now < next_update_) return;
  next_update_ = now + 100ms;
  shown_ = true;
  constexpr std::size_t kWidth = 20;
  fmt::print(stderr, "{}{} [{:<{}}] {:3}% {}", kClearLine, title_, std::string(kWidth * done_ / steps_, '#'), kWidth,
             100 * done_ / steps_, detail);
}

}  // namespace wortkern
