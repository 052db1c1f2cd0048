#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "wortkern/chain/remote/options.hpp"

namespace wortkern {

/// A field of a form, or without a name the whole body.
struct HttpPart {
  std::string name;
  std::string_view content;
  std::string type;
  std::string file_name;
};

struct HttpReply {
  enum class Failure : std::uint8_t { kNone, kUnreachable, kBroken, kUntrusted, kBadRequest };

  Failure failure = Failure::kNone;  ///< kBroken: too slow, too long or cut off
  long status = 0;
  double retry_after = 0;  ///< in seconds
  std::string body;        ///< or what has failed
};

/// Keeps its connections open, for one thread. It verifies TLS, and follows no redirect.
class HttpClient {
 public:
  /// A request ends early once `is_cancelled`. Throws InputError if libcurl is not installed.
  HttpClient(RequestOptions options, std::function<bool()> is_cancelled);

  HttpReply post(const std::string& url, std::span<const HttpPart> parts);

 private:
  RequestOptions options_;
  std::function<bool()> is_cancelled_;
  std::unique_ptr<void, void (*)(void*)> handle_;
};

/// Empty if it is no URL. Unlike the rest of a URL, it holds no secret.
std::string host_of(const std::string& url);
bool is_loopback_url(const std::string& url);

}  // namespace wortkern
