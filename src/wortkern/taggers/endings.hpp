#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "wortkern/base/key_numbers.hpp"
#include "wortkern/taggers/lexicon.hpp"

namespace wortkern {

/// How many rare words of each shape and ending have each tag.
class Endings {
 public:
  /// A word is rare up to this frequency.
  static constexpr std::size_t kRare = 10;

  explicit Endings(const Lexicon& lexicon);

  /// The counts that fit the word, from the least to the most telling: those of all rare words, of its shape, and of
  /// its shape with ever more last letters.
  std::vector<Lexicon::Readings> operator[](std::string_view word) const;

 private:
  KeyNumbers numbers_;
  std::vector<std::uint32_t> starts_;
  std::vector<Lexicon::Reading> counts_;
};

}  // namespace wortkern
