#include "wortkern/formats/documents/pdftotext.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <memory>

#include "wortkern/base/error.hpp"
#include "wortkern/formats/documents/readers.hpp"

namespace wortkern {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
constexpr std::chrono::seconds kPatience{120};

/// Returns whether the end came in time, and within the limit on size.
bool read_to_end(int descriptor, std::string& output) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  std::string block(65'536, '\0');
  while (output.size() <= kMaxDocumentBytes && std::chrono::steady_clock::now() < deadline) {
    pollfd waiting{descriptor, POLLIN, 0};
    if (poll(&waiting, 1, 1000) <= 0) continue;
    const ssize_t count = read(descriptor, block.data(), block.size());
    if (count == 0) return true;
    if (count > 0) output.append(block, 0, static_cast<std::size_t>(count));
  }
  return false;
}

}  // namespace

std::string pdf_layout(std::string_view pdf, const std::string& name) {
  const File input(std::tmpfile(), std::fclose);
  const File errors(std::tmpfile(), std::fclose);
  std::array<int, 2> pipe_ends{};
  if (!input || !errors || std::fwrite(pdf.data(), 1, pdf.size(), input.get()) != pdf.size() ||
      std::fseek(input.get(), 0, SEEK_SET) != 0 || pipe2(pipe_ends.data(), O_CLOEXEC) != 0) {
    throw InputError(name, 0, "cannot be handed to pdftotext: " + system_error_text());
  }
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, fileno(input.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&streams, pipe_ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&streams, fileno(errors.get()), STDERR_FILENO);
  const std::array<const char*, 7> words{"pdftotext", "-bbox-layout", "-enc", "UTF-8", "-", "-", nullptr};
  pid_t child = 0;
  const bool started =
      posix_spawnp(&child, words[0], &streams, nullptr, const_cast<char**>(words.data()), environ) == 0;
  posix_spawn_file_actions_destroy(&streams);
  close(pipe_ends[1]);
  std::string layout;
  const bool ended = started && read_to_end(pipe_ends[0], layout);
  close(pipe_ends[0]);
  if (!started) throw InputError(name, 0, "PDF needs the program pdftotext; on Debian: apt install poppler-utils");
  if (!ended) kill(child, SIGKILL);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  check_document_size(name, layout.size());
  if (!ended) throw InputError(name, 0, fmt::format("takes pdftotext more than {} s; split it", kPatience.count()));
  if (status == 0) return layout;
  std::string complaint(4096, '\0');
  complaint.resize(std::max<ssize_t>(0, pread(fileno(errors.get()), complaint.data(), complaint.size(), 0)));
  throw InputError(name, 0,
                   complaint.find("password") == std::string::npos ? "is damaged, cut short or no PDF; save it again"
                                                                   : "is encrypted; save it without a password");
}

}  // namespace wortkern
