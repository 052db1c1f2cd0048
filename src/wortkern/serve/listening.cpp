#include "wortkern/serve/listening.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include "wortkern/base/error.hpp"

namespace wortkern {

int bind_server(httplib::Server& server, const std::string& host, std::size_t port) {
  if (port > 65535) throw UsageError("--port takes a number up to 65535");
  // The library's own options would let a second program share the port.
  server.set_socket_options([](socket_t socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  server.set_tcp_nodelay(true).set_keep_alive_max_count(1000);
  // A browser keeps six connections open, and each holds a thread.
  server.new_task_queue = [] { return new httplib::ThreadPool(32); };
  const int bound = port == 0 ? server.bind_to_any_port(host) : static_cast<int>(port);
  if (bound < 0 || (port > 0 && !server.bind_to_port(host, bound))) {
    throw InputError(fmt::format("cannot listen on port {} of {}: {}; name another with --port, or leave that out",
                                 port, host, system_error_text()));
  }
  return bound;
}

void set_body(httplib::Response& response, std::string body, const std::string& type) {
  if (body.empty()) return;
  const auto bytes = std::make_shared<std::string>(std::move(body));
  response.set_content_provider(bytes->size(), type,
                                [bytes](std::size_t offset, std::size_t size, httplib::DataSink& sink) {
                                  return sink.write(bytes->data() + offset, size);
                                });
}

}  // namespace wortkern
