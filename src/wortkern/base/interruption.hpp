#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <thread>

namespace wortkern {

class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

/// Lets a program that embeds the library stop one call, with all the parallel work that it has started.
class Interruption {
 public:
  /// Only the thread that makes it asks `wants_to_stop`, some twenty times a second.
  explicit Interruption(std::function<bool()> wants_to_stop);

  /// Puts this thread under an interruption, or under none, until it goes out of scope.
  class Scope {
   public:
    explicit Scope(Interruption* interruption);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Interruption* before_;
  };

  static Interruption* current();
  /// Throws Interrupted if this thread's work is to stop. Every parallel task calls it, and long loops should.
  static void check();

 private:
  std::function<bool()> wants_to_stop_;
  std::thread::id owner_ = std::this_thread::get_id();
  std::chrono::steady_clock::time_point last_asked_ = std::chrono::steady_clock::now();
  std::atomic<bool> stopped_ = false;
};

}  // namespace wortkern
