#include "wortkern/chain/remote/http_client.hpp"

#include <curl/curl.h>
#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/version.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kMostAnswerBytes = std::size_t{128} << 20U;
constexpr double kLongestConnectSeconds = 30;

/// libcurl brings some twenty libraries with it, and linking them would slow every start of the program.
void* curl_function(const char* name) {
  static void* const kLibrary = dlopen("libcurl.so.4", RTLD_NOW | RTLD_LOCAL);
  void* function = kLibrary == nullptr ? nullptr : dlsym(kLibrary, name);
  if (function == nullptr) throw InputError("web services need libcurl 7.85 or later; install the package libcurl4");
  return function;
}

struct Curl {
#define WORTKERN_CURL(name) \
  decltype(&curl_##name) name = reinterpret_cast<decltype(&curl_##name)>(curl_function("curl_" #name))
  WORTKERN_CURL(global_init);
  WORTKERN_CURL(free);
  WORTKERN_CURL(easy_init);
  WORTKERN_CURL(easy_cleanup);
  WORTKERN_CURL(easy_reset);
  WORTKERN_CURL(easy_setopt);
  WORTKERN_CURL(easy_perform);
  WORTKERN_CURL(easy_getinfo);
  WORTKERN_CURL(easy_strerror);
  WORTKERN_CURL(slist_append);
  WORTKERN_CURL(slist_free_all);
  WORTKERN_CURL(mime_init);
  WORTKERN_CURL(mime_free);
  WORTKERN_CURL(mime_addpart);
  WORTKERN_CURL(mime_name);
  WORTKERN_CURL(mime_data);
  WORTKERN_CURL(mime_type);
  WORTKERN_CURL(mime_filename);
  WORTKERN_CURL(url);
  WORTKERN_CURL(url_cleanup);
  WORTKERN_CURL(url_set);
  WORTKERN_CURL(url_get);
#undef WORTKERN_CURL

  Curl() { global_init(CURL_GLOBAL_DEFAULT); }
};

const Curl& curl() {
  static const Curl kCurl;
  return kCurl;
}

std::size_t gather(char* bytes, std::size_t /*one*/, std::size_t count, void* context) noexcept {
  auto& body = *static_cast<std::string*>(context);
  if (body.size() + count > kMostAnswerBytes) return 0;
  try {
    body.append(bytes, count);
  } catch (const std::bad_alloc&) {
    return 0;
  }
  return count;
}

int poll_cancel(void* is_cancelled, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return (*static_cast<std::function<bool()>*>(is_cancelled))() ? 1 : 0;
}

HttpReply::Failure failure_of(CURLcode code, bool was_connected) {
  using enum HttpReply::Failure;
  if (code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE) return kUntrusted;
  if (code == CURLE_URL_MALFORMAT) return kBadRequest;
  return was_connected ? kBroken : kUnreachable;
}

}  // namespace

HttpClient::HttpClient(RequestOptions options, std::function<bool()> is_cancelled)
    : options_(std::move(options)),
      is_cancelled_(std::move(is_cancelled)),
      handle_(curl().easy_init(), curl().easy_cleanup) {
  if (!handle_) throw std::bad_alloc();
}

HttpReply HttpClient::post(const std::string& url, std::span<const HttpPart> parts) {
  CURL* handle = handle_.get();
  const auto set = [&](CURLoption option, auto value) {
    if (const CURLcode code = curl().easy_setopt(handle, option, value); code != CURLE_OK)
      throw InputError(fmt::format("libcurl 7.85 or later is needed: {}", curl().easy_strerror(code)));
  };
  const auto milliseconds = [](double seconds) { return std::max(1L, static_cast<long>(1000 * seconds)); };
  HttpReply reply;
  std::array<char, CURL_ERROR_SIZE> error{};
  set(CURLOPT_URL, url.c_str());
  set(CURLOPT_PROTOCOLS_STR, "http,https");
  set(CURLOPT_USERAGENT, fmt::format("wortkern/{}", version()).c_str());
  set(CURLOPT_ACCEPT_ENCODING, "gzip");
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_BUFFERSIZE, 256L << 10U);
  set(CURLOPT_TIMEOUT_MS, milliseconds(options_.timeout));
  set(CURLOPT_CONNECTTIMEOUT_MS, milliseconds(std::min(options_.timeout, kLongestConnectSeconds)));
  set(CURLOPT_ERRORBUFFER, error.data());
  set(CURLOPT_WRITEFUNCTION, gather);
  set(CURLOPT_WRITEDATA, &reply.body);
  set(CURLOPT_XFERINFOFUNCTION, poll_cancel);
  set(CURLOPT_XFERINFODATA, &is_cancelled_);
  set(CURLOPT_NOPROGRESS, 0L);
  if (is_loopback_url(url)) set(CURLOPT_NOPROXY, "*");  // a proxy would take the text off the machine
  if (!options_.ca_file.empty()) set(CURLOPT_CAINFO, options_.ca_file.c_str());

  const std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(curl().slist_append(nullptr, "Expect:"),
                                                                   curl().slist_free_all);
  const std::unique_ptr<curl_mime, void (*)(curl_mime*)> form(curl().mime_init(handle), curl().mime_free);
  if (!headers || !form) throw std::bad_alloc();
  if (parts.front().name.empty()) {
    curl().slist_append(headers.get(), ("Content-Type: " + parts.front().type).c_str());
    set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(parts.front().content.size()));
    set(CURLOPT_POSTFIELDS, parts.front().content.data());
  } else {
    for (const HttpPart& part : parts) {
      curl_mimepart* field = curl().mime_addpart(form.get());
      curl().mime_name(field, part.name.c_str());
      curl().mime_data(field, part.content.data(), part.content.size());
      if (!part.type.empty()) curl().mime_type(field, part.type.c_str());
      if (!part.file_name.empty()) curl().mime_filename(field, part.file_name.c_str());
    }
    set(CURLOPT_MIMEPOST, form.get());
  }
  set(CURLOPT_HTTPHEADER, headers.get());

  const CURLcode code = curl().easy_perform(handle);
  curl_off_t retry_after = 0;
  long sent_bytes = 0;
  curl().easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &reply.status);
  curl().easy_getinfo(handle, CURLINFO_RETRY_AFTER, &retry_after);
  curl().easy_getinfo(handle, CURLINFO_REQUEST_SIZE, &sent_bytes);
  curl().easy_reset(handle);
  reply.retry_after = static_cast<double>(std::max<curl_off_t>(retry_after, 0));
  if (code != CURLE_OK) {
    reply.failure = failure_of(code, sent_bytes > 0);
    reply.body = error[0] != 0 ? error.data() : curl().easy_strerror(code);
    if (code == CURLE_WRITE_ERROR) reply.body = fmt::format("the answer exceeds {} MB", kMostAnswerBytes >> 20U);
  }
  return reply;
}

std::string host_of(const std::string& url) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parts(curl().url(), curl().url_cleanup);
  char* host = nullptr;
  if (curl().url_set(parts.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK) return {};
  curl().url_get(parts.get(), CURLUPART_HOST, &host, 0);
  const std::unique_ptr<char, void (*)(void*)> owner(host, curl().free);
  return host == nullptr ? "" : host;
}

bool is_loopback_url(const std::string& url) {
  const std::string host = host_of(url);
  return host == "localhost" || host == "[::1]" ||
         (host.starts_with("127.") && host.find_first_not_of("0123456789.") == std::string::npos);
}

}  // namespace wortkern
