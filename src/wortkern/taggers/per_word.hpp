#pragma once

#include <cstddef>
#include <vector>

#include "wortkern/base/threads.hpp"
#include "wortkern/taggers/tag_text.hpp"

namespace wortkern {

/// Something about each word of a text that its spelling alone decides, worked out once for all its occurrences.
template <class Value>
class PerWord {
 public:
  /// Calls `describe(word)` on all threads.
  template <class Describe>
  PerWord(const TagText& text, const Describe& describe) {
    SymbolTable spellings;
    spelling_at_.reserve(text.words.size());
    for (const std::string_view word : text.words) spelling_at_.push_back(spellings.intern(word));
    values_.resize(spellings.size());
    parallel_ranges(values_.size(), 512, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) values_[i] = describe(spellings[static_cast<Symbol>(i)]);
    });
  }

  const Value& operator[](std::size_t place) const { return values_[spelling_at_[place]]; }

 private:
  std::vector<Symbol> spelling_at_;
  std::vector<Value> values_;
};

}  // namespace wortkern
