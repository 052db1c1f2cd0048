#include "wortkern/chain/remote/caller.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>
#include <vector>

#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/excerpt.hpp"

namespace wortkern {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double kLongestBackOff = 60;
constexpr double kLongestPause = 900;

Clock::time_point in_seconds(double seconds) {
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

std::vector<HttpPart> parts_for(const Service& service, std::string_view content) {
  const bool is_plain = service.input_type == kPlainTextType;
  const std::string type = service.input_type + (is_plain ? "; charset=UTF-8" : "");
  if (service.chain.empty()) return {{"", content, type}};
  return {{"apikey", service.key},
          {"chains", service.chain, "application/xml", "chain.xml"},
          {"content", content, type, is_plain ? "content.txt" : "content.xml"}};
}

}  // namespace

void Pace::pause(double seconds) {
  const std::scoped_lock lock(mutex_);
  pause_end_ = std::max(pause_end_, in_seconds(seconds));
}

void Pace::wait(double seconds) {
  std::unique_lock lock(mutex_);
  for (const auto end = in_seconds(seconds); !is_stopped_ && Clock::now() < std::max(end, pause_end_);)
    stopped_.wait_until(lock, Clock::time_point(std::max(end, pause_end_)));
  if (is_stopped_) throw InputError("another request has failed");
}

void Pace::stop() {
  const std::scoped_lock lock(mutex_);
  is_stopped_ = true;
  stopped_.notify_all();
}

Caller::Caller(const RequestOptions& options, Pace& pace)
    : options_(options), pace_(pace), client_(options, [&pace] { return pace.is_stopped(); }) {}

void Caller::back_off(std::size_t failures) {
  // The jitter keeps threads that failed together from coming back together.
  std::random_device source;
  const double jitter = std::uniform_real_distribution(1.0, 1.25)(source);
  const int doublings = static_cast<int>(std::min<std::size_t>(failures - 1, 30));
  pace_.wait(jitter * std::min(kLongestBackOff, std::ldexp(options_.back_off, doublings)));
}

std::string Caller::call(const Service& service, std::string_view content) {
  using enum HttpReply::Failure;
  for (std::size_t tries = 1;; ++tries) {
    pace_.wait(0);
    HttpReply reply = client_.post(service.url, parts_for(service, content));
    const long status = reply.status;
    if (reply.failure == kNone && status / 100 == 2) return std::move(reply.body);
    pace_.wait(0);
    std::string said = safe_quote(service, std::move(reply.body));
    if (reply.failure == kNone) said = fmt::format("status {}{}{}", status, said.empty() ? "" : ": ", said);
    if (reply.failure == kUntrusted)
      throw service_error(service, fmt::format("is not trusted ({}); --ca-file names a certificate to trust", said));
    if (reply.retry_after > kLongestPause)
      throw service_error(service, fmt::format("asks to wait {:.0f} minutes; try again then", reply.retry_after / 60));
    pace_.pause(reply.retry_after);
    if (reply.failure == kUnreachable || status == 429 || status == 502 || status == 503) {
      if (tries > options_.retries) {
        throw service_error(
            service, fmt::format("is not available after {} ({}); try later", counted(tries, "try", "tries"), said));
      }
      back_off(tries);
    } else if (reply.failure == kBroken || status >= 500 || status == 408) {
      throw BatchFailure(said, true);
    } else if (status == 400 || status == 413 || status == 422) {
      throw BatchFailure(said, false);
    } else {
      const bool blames_key = !service.key.empty() && (status == 401 || status == 403);
      throw service_error(service, fmt::format("refuses the request ({}); check {}", said,
                                               blames_key ? "WEBLICHT_API_KEY" : "its URL"));
    }
  }
}

std::string safe_quote(const Service& service, std::string message) {
  constexpr std::size_t kLongest = 200;
  std::string clean;
  for (std::size_t i = 0; i < message.size() && clean.size() < 4 * kLongest; ++i) {
    const bool is_key = !service.key.empty() && message.compare(i, service.key.size(), service.key) == 0;
    clean += is_key ? "[key]" : std::string(1, message[i]);
    if (is_key) i += service.key.size() - 1;
  }
  message.clear();
  for (const char32_t c : to_code_points(clean)) append_utf8(message, c < ' ' || (c >= 0x7F && c < 0xA0) ? ' ' : c);
  return excerpt(trim(message), kLongest);
}

InputError service_error(const Service& service, std::string_view message) {
  return InputError(fmt::format("{} at {} {}", service.name(), host_of(service.url), message));
}

}  // namespace wortkern
