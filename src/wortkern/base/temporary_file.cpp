#include "wortkern/base/temporary_file.hpp"
#include "wortkern/base/file_error.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <list>
#include <random>
#include <string>

namespace wortkern {
namespace {

std::atomic_flag is_locked;
/// Never destroyed, as a signal may come during the exit.
std::list<std::string>& temporaries = *new std::list<std::string>;

/// The signal handler waits for it too. So its holder takes no signal, and must not allocate.
class Lock {
 public:
  Lock() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before_);
    while (is_locked.test_and_set(std::memory_order_acquire)) sched_yield();
  }
  ~Lock() {
    is_locked.clear(std::memory_order_release);
    pthread_sigmask(SIG_SETMASK, &before_, nullptr);
  }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;

 private:
  sigset_t before_{};
};

/// Keeps the lock, so that no thread makes another file.
void clean_up_and_end(int signal) {
  while (is_locked.test_and_set(std::memory_order_acquire)) continue;
  for (const std::string& path : temporaries) unlink(path.c_str());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  sigset_t own;
  sigemptyset(&own);
  sigaddset(&own, signal);
  pthread_sigmask(SIG_UNBLOCK, &own, nullptr);
  _exit(128 + signal);  // the first process of a container outlives its own signal
}

}  // namespace

int create_temporary(const std::filesystem::path& folder, mode_t mode, std::filesystem::path& path) {
  path = folder / fmt::format(".wortkern-{:08x}.part", std::random_device()());
  std::list<std::string> entry{path.string()};
  const Lock lock;
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (descriptor >= 0) temporaries.splice(temporaries.end(), entry);
  return descriptor;
}

void drop_temporary(const std::filesystem::path& path) {
  std::list<std::string> dropped;
  const Lock lock;
  const auto entry = std::ranges::find(temporaries, path.native());
  if (entry == temporaries.end()) return;
  unlink(path.c_str());
  dropped.splice(dropped.end(), temporaries, entry);
}

void clean_up_on_signals() {
  std::signal(SIGXFSZ, SIG_IGN);  // a file past its quota is an error like a full disk
  struct sigaction action {};
  action.sa_handler = clean_up_and_end;
  sigfillset(&action.sa_mask);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    struct sigaction before {};
    sigaction(signal, nullptr, &before);
    if (before.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);  // as under nohup
  }
}

TemporaryFile::TemporaryFile(const std::filesystem::path& folder) {
  const int descriptor = create_temporary(folder, 0600, path_);
  if (descriptor < 0) throw FileError(folder.empty() ? "." : folder.string(), "cannot write");
  close(descriptor);
}

}  // namespace wortkern
