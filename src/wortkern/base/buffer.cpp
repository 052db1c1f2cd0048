#include "wortkern/base/buffer.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <algorithm>
#include <fstream>

namespace wortkern {
namespace {

/// The program and its libraries count against `ulimit -v`, although little of them is ever loaded.
std::size_t address_space_of_code() {
  std::size_t all = 0;
  std::size_t other = 0;
  std::size_t data = 0;
  std::ifstream("/proc/self/statm") >> all >> other >> other >> other >> other >> data;
  return (all - data) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

}  // namespace

void* allocate_aligned(std::size_t bytes) {
  constexpr std::size_t kCacheLine = 64;
  constexpr std::size_t kHugePage = std::size_t{2} << 20U;
  void* block = nullptr;
  if (posix_memalign(&block, bytes < kHugePage ? kCacheLine : kHugePage, bytes) != 0) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (bytes >= kHugePage) madvise(block, bytes, MADV_HUGEPAGE);
#endif
  return block;
}

void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

std::size_t memory_limit() {
  auto limit = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  if (std::size_t bytes = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> bytes) limit = std::min(limit, bytes);
  if (rlimit own{}; getrlimit(RLIMIT_AS, &own) == 0 && own.rlim_cur != RLIM_INFINITY) {
    static const std::size_t code = address_space_of_code();
    limit = std::min<std::size_t>(limit, own.rlim_cur - std::min<std::size_t>(own.rlim_cur, code));
  }
  return limit;
}

}  // namespace wortkern
