#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace wortkern {

/// How often each class was taken for each other.
class Confusion {
 public:
  explicit Confusion(std::size_t classes = 0) : classes_(classes), counts_(classes * classes) {}

  void add(std::uint32_t actual, std::uint32_t predicted) { ++counts_[actual * classes_ + predicted]; }

  std::size_t classes() const { return classes_; }
  std::size_t count(std::size_t actual, std::size_t predicted) const { return counts_[actual * classes_ + predicted]; }

 private:
  std::size_t classes_;
  std::vector<std::size_t> counts_;
};

}  // namespace wortkern
