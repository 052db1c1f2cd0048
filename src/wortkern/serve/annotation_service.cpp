#include "wortkern/serve/annotation_service.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include <atomic>
#include <semaphore>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/serve/listening.hpp"
#include "wortkern/serve/tcf_annotator.hpp"

namespace wortkern {
namespace {

void refuse(httplib::Response& response, int status, const std::string& message) {
  response.status = status;
  response.set_content(message + '\n', "text/plain; charset=utf-8");
}

bool is_host_name(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view(".-:[]").find(static_cast<char>(c)) != std::string_view::npos;
  });
}

}  // namespace

struct AnnotationService::State {
  explicit State(const ServiceOptions& options) : most_bytes(options.most_bytes), annotator(options.model) {}

  /// The library's own limit covers neither chunked nor compressed bodies.
  void answer(const httplib::Request& request, httplib::Response& response, const httplib::ContentReader& read) {
    TcfRequest own{.is_plain_text = request.get_header_value("Content-Type").starts_with("text/plain"),
                   .language = request.get_param_value("lang"),
                   .chain = request.get_param_value("chain")};
    bool is_too_large = false;
    const auto take = [&](const char* bytes, std::size_t size) {
      is_too_large = own.body.size() + size > most_bytes;
      if (!is_too_large) own.body.append(bytes, size);
      return !is_too_large;
    };
    const bool is_form = request.is_multipart_form_data();
    if (!(is_form ? read([](const httplib::MultipartFormData&) { return true; }, take) : read(take))) {
      response.set_header("Connection", "close");
      if (!is_too_large && response.status != 413) return refuse(response, 400, "the body cannot be read");
      return refuse(response, 413, fmt::format("the body exceeds the limit of {}; split it", bytes_text(most_bytes)));
    }
    if (is_form) return refuse(response, 415, "send the document as the whole body, in text/tcf+xml or text/plain");
    turns.acquire();
    try {
      set_body(response, annotator.annotate(std::move(own)), "text/tcf+xml");
      response.status = 200;
    } catch (const InputError& error) {
      refuse(response, 400, error.what());
    } catch (const UsageError& error) {
      refuse(response, 400, error.what());
    } catch (const std::exception& error) {
      refuse(response, 500, error.what());
    }
    turns.release();
  }

  std::size_t most_bytes;
  TcfAnnotator annotator;
  std::counting_semaphore<> turns{static_cast<std::ptrdiff_t>(thread_count())};  ///< which bound the memory
  httplib::Server server;
  std::string address;
  std::atomic<bool> has_ended = false;
};

AnnotationService::AnnotationService(const ServiceOptions& options) : state_(std::make_unique<State>(options)) {
  State& state = *state_;
  state.server.set_payload_max_length(options.most_bytes).set_default_headers({{"X-Content-Type-Options", "nosniff"}});
  state.server.Post(".*", [&state](const httplib::Request& request, httplib::Response& response,
                                   const httplib::ContentReader& read) { state.answer(request, response, read); });
  state.server.Get("/(services\\.xml)?", [&state](const httplib::Request& request, httplib::Response& response) {
    const std::string host = request.get_header_value("Host");
    const std::string url = is_host_name(host) ? fmt::format("http://{}/", host) : state.address;
    set_body(response, state.annotator.service_list(url), "application/xml");
  });
  // The library would read the bodies of other methods without our limit.
  state.server.set_pre_routing_handler([](const httplib::Request& request, httplib::Response& response) {
    if (request.method == "POST" || request.method == "GET" || request.method == "HEAD")
      return httplib::Server::HandlerResponse::Unhandled;
    response.set_header("Allow", "GET, HEAD, POST");
    refuse(response, 405, "POST a document, or GET /services.xml");
    return httplib::Server::HandlerResponse::Handled;
  });
  const int port = bind_server(state.server, options.host, options.port);
  const bool is_ipv6 = options.host.find(':') != std::string::npos;
  state.address = fmt::format("http://{}:{}/", is_ipv6 ? '[' + options.host + ']' : options.host, port);
}

AnnotationService::~AnnotationService() = default;

std::string AnnotationService::address() const { return state_->address; }

void AnnotationService::run() {
  state_->server.listen_after_bind();
  state_->has_ended = true;
}

void AnnotationService::stop() {
  while (!state_->server.is_running() && !state_->has_ended) std::this_thread::yield();
  state_->server.stop();
}

}  // namespace wortkern
