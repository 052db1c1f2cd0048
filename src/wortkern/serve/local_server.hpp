#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace httplib {
class Server;
}

namespace wortkern {

/// The values of a query or of a posted form.
struct Request {
  std::map<std::string, std::string, std::less<>> values;

  /// Empty if it is missing.
  std::string text(std::string_view name) const;
  bool flag(std::string_view name) const { return text(name) == "1"; }
  /// Throws UsageError unless it is a number below `limit`.
  std::size_t number(std::string_view name, std::size_t limit) const;
};

struct Reply {
  std::string body;
  std::string type = "application/json";
  int status = 200;
};

/// A UsageError is answered with status 400, and any other with 500; the body is the message.
using Handler = std::function<Reply(const Request&)>;

/// Serves the page and its calls to this machine alone, under an address that no other user or site can guess.
class LocalServer {
 public:
  /// Port 0 takes any that is free. Throws InputError.
  explicit LocalServer(std::size_t port);
  ~LocalServer();
  LocalServer(const LocalServer&) = delete;
  LocalServer& operator=(const LocalServer&) = delete;

  void on_get(const std::string& name, const Handler& handler);
  void on_post(const std::string& name, const Handler& handler);

  std::string address() const;
  /// Other users can read a browser's command line, so it gets an address that works just once.
  void open_in_browser();
  /// Until the program is stopped.
  void run();

 private:
  std::unique_ptr<httplib::Server> server_;
  std::string token_;
  std::string ticket_;
  int port_;
};

/// By name.
const std::map<std::string_view, std::string_view>& page_files();

}  // namespace wortkern
