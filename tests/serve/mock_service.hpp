#pragma once

#include <httplib.h>
#include <openssl/pem.h>
#include <openssl/x509.h>

#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace wortkern {

/// A key, and a certificate for 127.0.0.1 that is signed with it.
struct SelfSigned {
  SelfSigned() {
    X509_set_pubkey(certificate.get(), key.get());
    X509_gmtime_adj(X509_getm_notBefore(certificate.get()), -3600);
    X509_gmtime_adj(X509_getm_notAfter(certificate.get()), 3600);
    X509_NAME* name = X509_get_subject_name(certificate.get());
    X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, reinterpret_cast<const unsigned char*>("127.0.0.1"), -1, -1,
                               0);
    X509_set_issuer_name(certificate.get(), name);
    X509_sign(certificate.get(), key.get(), EVP_sha256());
  }

  void save(const std::string& path) const {
    const std::unique_ptr<BIO, int (*)(BIO*)> file(BIO_new_file(path.c_str(), "w"), BIO_free);
    PEM_write_bio_X509(file.get(), certificate.get());
  }

  std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)> key{EVP_EC_gen("P-256"), EVP_PKEY_free};
  std::unique_ptr<X509, void (*)(X509*)> certificate{X509_new(), X509_free};
};

/// A server on loopback that answers every POST as it is told, and remembers the bodies.
class MockService {
 public:
  explicit MockService(const httplib::Server::Handler& answer, const SelfSigned* tls = nullptr)
      : server_(tls == nullptr ? std::make_unique<httplib::Server>()
                               : std::make_unique<httplib::SSLServer>(tls->certificate.get(), tls->key.get())) {
    server_->set_tcp_nodelay(true);
    server_->Post(".*", [this, answer](const httplib::Request& request, httplib::Response& response) {
      {
        const std::scoped_lock lock(mutex_);
        bodies_.push_back(request.body);
      }
      answer(request, response);
    });
    const int port = server_->bind_to_any_port("127.0.0.1");
    url = std::string(tls == nullptr ? "http" : "https") + "://127.0.0.1:" + std::to_string(port) + "/";
    thread_ = std::thread([this] { server_->listen_after_bind(); });
    while (!server_->is_running()) std::this_thread::yield();
  }
  ~MockService() {
    server_->stop();
    thread_.join();
  }
  MockService(const MockService&) = delete;
  MockService& operator=(const MockService&) = delete;

  std::vector<std::string> bodies() {
    const std::scoped_lock lock(mutex_);
    return bodies_;
  }

  std::string url;

 private:
  std::unique_ptr<httplib::Server> server_;
  std::thread thread_;
  std::mutex mutex_;
  std::vector<std::string> bodies_;
};

}  // namespace wortkern
