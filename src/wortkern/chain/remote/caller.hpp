#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <stdexcept>
#include <string>
#include <string_view>

#include "wortkern/base/error.hpp"
#include "wortkern/chain/remote/http_client.hpp"
#include "wortkern/chain/remote/service_list.hpp"

namespace wortkern {

/// A request has failed in a way that may lie with what was sent.
struct BatchFailure : std::runtime_error {
  BatchFailure(const std::string& reason, bool transient) : std::runtime_error(reason), may_pass(transient) {}
  bool may_pass;  ///< whether the same request is worth another try
};

/// Lets the threads that call one service pause and stop together.
class Pace {
 public:
  /// Holds back every thread.
  void pause(double seconds);
  /// Waits at least so long, and until any pause is over. Throws InputError once it is stopped.
  void wait(double seconds);
  void stop();
  bool is_stopped() const { return is_stopped_; }

 private:
  std::mutex mutex_;
  std::condition_variable stopped_;
  std::chrono::steady_clock::time_point pause_end_;
  std::atomic<bool> is_stopped_ = false;
};

/// Calls services from one thread, and waits for those that are busy or out of reach.
class Caller {
 public:
  Caller(const RequestOptions& options, Pace& pace);

  /// The body of the answer. Throws BatchFailure, or InputError if no other text would fare better.
  std::string call(const Service& service, std::string_view content);
  /// Before the retry that follows `failures` failures.
  void back_off(std::size_t failures);

 private:
  const RequestOptions& options_;
  Pace& pace_;
  HttpClient client_;
};

/// What a service has said, fit for a terminal: short, on one line, and without the key.
std::string safe_quote(const Service& service, std::string message);

InputError service_error(const Service& service, std::string_view message);

}  // namespace wortkern
