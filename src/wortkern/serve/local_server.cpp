#include "wortkern/serve/local_server.hpp"

#include <fmt/core.h>
#include <httplib.h>
#include <spawn.h>
#include <unistd.h>

#include <atomic>
#include <random>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/serve/listening.hpp"

namespace wortkern {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr const char* kPlainText = "text/plain; charset=utf-8";

std::string secret() {
  std::random_device source;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

/// Takes the same time wherever they differ.
bool starts_with_secret(std::string_view text, std::string_view start) {
  if (text.size() < start.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < start.size(); ++i) difference |= text[i] ^ start[i];
  return difference == 0;
}

/// A site that points its own name at this machine still sends that name. The port may be that of a tunnel.
bool is_own(const httplib::Request& request) {
  const std::string host = request.get_header_value("Host");
  const std::string name = host.substr(0, host.find(':'));
  return (name == kLoopback || name == "localhost") &&
         (!request.has_header("Origin") || request.get_header_value("Origin") == "http://" + host);
}

httplib::Server::Handler adapt(const Handler& handler) {
  return [handler](const httplib::Request& request, httplib::Response& response) {
    Reply reply;
    try {
      Request own;
      for (const auto& [name, value] : request.params) {
        std::string& text = own.values[name] = {};
        for (const char32_t code_point : to_code_points(value)) append_utf8(text, code_point);
      }
      reply = handler(own);
    } catch (const UsageError& error) {
      reply = {error.what(), kPlainText, 400};
    } catch (const std::exception& error) {
      reply = {error.what(), kPlainText, 500};
    }
    response.status = reply.status;
    set_body(response, std::move(reply.body), reply.type);
  };
}

}  // namespace

std::string Request::text(std::string_view name) const {
  const auto found = values.find(name);
  return found == values.end() ? "" : found->second;
}

std::size_t Request::number(std::string_view name, std::size_t limit) const {
  const auto number = parse_count(text(name));
  if (!number || *number >= limit) throw UsageError(fmt::format("{} is no number below {}", name, limit));
  return *number;
}

LocalServer::LocalServer(std::size_t port)
    : server_(std::make_unique<httplib::Server>()), token_(secret()), ticket_("/open/" + secret()) {
  server_->set_payload_max_length(std::size_t{1} << 20U);
  server_->set_default_headers(
      {{"Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'; form-action 'none'"},
       {"Referrer-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  const auto ticket_is_used = std::make_shared<std::atomic<bool>>();
  server_->set_pre_routing_handler(
      [this, ticket_is_used](const httplib::Request& request, httplib::Response& response) {
        if (is_own(request) && starts_with_secret(request.path, "/" + token_ + "/"))
          return httplib::Server::HandlerResponse::Unhandled;
        if (is_own(request) && starts_with_secret(request.path, ticket_) && !ticket_is_used->exchange(true)) {
          response.set_redirect("/" + token_ + "/");
        } else {
          response.status = 403;
          response.set_content("Open the whole address that wortkern view has printed. It changes with each start.",
                               kPlainText);
        }
        return httplib::Server::HandlerResponse::Handled;
      });
  for (const auto& [name, content] : page_files()) {
    const Reply reply{std::string(content), name.ends_with(".js")
                                                ? "text/javascript"
                                                : (name.ends_with(".css") ? "text/css" : "text/html; charset=utf-8")};
    server_->Get(fmt::format("/{}/{}", token_, name == "index.html" ? "" : name),
                 adapt([reply](const Request&) { return reply; }));
  }

  port_ = bind_server(*server_, kLoopback, port);
}

LocalServer::~LocalServer() = default;

void LocalServer::on_get(const std::string& name, const Handler& handler) {
  server_->Get(fmt::format("/{}/api/{}", token_, name), adapt(handler));
}

void LocalServer::on_post(const std::string& name, const Handler& handler) {
  server_->Post(fmt::format("/{}/api/{}", token_, name), adapt(handler));
}

std::string LocalServer::address() const { return fmt::format("http://{}:{}/{}/", kLoopback, port_, token_); }

void LocalServer::open_in_browser() {
  // Without a desktop, xdg-open would start a text browser in this terminal.
  if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) return;
  std::string program = "xdg-open";
  std::string url = fmt::format("http://{}:{}{}", kLoopback, port_, ticket_);
  const std::array<char*, 3> arguments{program.data(), url.data(), nullptr};
  // In a session of its own, the browser outlives Ctrl-C.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  posix_spawnp(nullptr, program.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
}

void LocalServer::run() { server_->listen_after_bind(); }

}  // namespace wortkern
