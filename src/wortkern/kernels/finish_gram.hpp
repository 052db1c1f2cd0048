#pragma once

#include <cstddef>
#include <mutex>
#include <vector>

#include "wortkern/kernels/gram.hpp"

namespace wortkern {

/// Sets the diagonal and normalizes by `self`, each document's value with itself. A symmetric matrix comes with each
/// pair's value split in any way between its two places.
template <class T>
void finish_gram(const std::vector<double>& self, const GramRequest& request, Gram<T>& gram);

/// Only the diagonal and `featureless`, for a matrix whose other values are final.
template <class T>
void set_diagonal(const std::vector<double>& self, const GramRequest& request, Gram<T>& gram);

/// Tells a request how many of some parallel tasks are done.
class TaskProgress {
 public:
  TaskProgress(const GramRequest& request, std::size_t tasks) : request_(request), tasks_(tasks) {}

  void advance() {
    if (!request_.on_progress) return;
    const std::lock_guard lock(mutex_);
    request_.on_progress(static_cast<double>(++done_) / static_cast<double>(tasks_));
  }

 private:
  const GramRequest& request_;
  std::size_t tasks_;
  std::size_t done_ = 0;
  std::mutex mutex_;
};

}  // namespace wortkern
