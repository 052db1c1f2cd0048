#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "wortkern/chain/model_choice.hpp"

namespace wortkern {

struct ServiceOptions {
  ModelChoice model;
  std::string host = "127.0.0.1";
  std::size_t port = 0;                            ///< 0 takes any that is free
  std::size_t most_bytes = std::size_t{8} << 20U;  ///< of a request's body, once unpacked
};

/// Our pipeline as a WebLicht-style web service. It keeps and logs nothing.
class AnnotationService {
 public:
  /// Binds the port. Throws InputError.
  explicit AnnotationService(const ServiceOptions& options);
  ~AnnotationService();
  AnnotationService(const AnnotationService&) = delete;
  AnnotationService& operator=(const AnnotationService&) = delete;

  /// Ends with a slash.
  std::string address() const;
  /// Until `stop`.
  void run();
  /// From another thread than that of `run`, which must have been called or be about to be.
  void stop();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace wortkern
