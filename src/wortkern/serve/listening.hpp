#pragma once

#include <cstddef>
#include <string>

namespace httplib {
class Server;
struct Response;
}  // namespace httplib

// What our HTTP servers share.
namespace wortkern {

/// Returns the port; 0 takes any that is free. Throws InputError.
int bind_server(httplib::Server& server, const std::string& host, std::size_t port);

/// The body is not compressed, which on loopback would only cost time.
void set_body(httplib::Response& response, std::string body, const std::string& type);

}  // namespace wortkern
