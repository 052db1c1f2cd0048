#pragma once

#include <cstddef>
#include <cstdlib>
#include <new>
#include <utility>
#include <vector>

namespace wortkern {

/// Aligned for vector loads. Large blocks ask for huge pages, as page faults otherwise rival the work itself.
void* allocate_aligned(std::size_t bytes);

template <class T>
struct BufferAllocator {
  using value_type = T;

  BufferAllocator() = default;
  template <class U>
  explicit BufferAllocator(const BufferAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_aligned(count * sizeof(T))); }
  void deallocate(T* items, std::size_t /*count*/) { std::free(items); }
  template <class U>
  void construct(U* item) {
    ::new (static_cast<void*>(item)) U;
  }
  bool operator==(const BufferAllocator&) const = default;
};

/// A vector for large arrays of plain values. Growing it without a value leaves the new items uninitialized.
template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

/// Has the allocator reuse blocks of some megabytes, not fetch them anew each time. For programs, not libraries.
void keep_freed_memory();

/// The bytes that this process can expect to get: the machine's memory, or its container's or its own limit.
std::size_t memory_limit();

}  // namespace wortkern
