#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace wortkern {

/// Finds the tabs and line feeds of a text with vector instructions, and hands out their places in order.
class Separators {
 public:
  /// The text's end counts as one more.
  explicit Separators(std::string_view text);

  /// Not to be called again once it has given the text's size.
  std::size_t next() {
    while (bits_ == 0) bits_ = words_[++word_];
    const std::size_t place = 64 * word_ + std::countr_zero(bits_);
    bits_ &= bits_ - 1;
    return place;
  }

 private:
  std::vector<std::uint64_t> words_;  ///< a bit for each byte
  std::size_t word_ = 0;
  std::uint64_t bits_ = 0;
};

}  // namespace wortkern
