#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/base/matrix.hpp"
#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// Sentences to tag or to learn from. It refers to the strings.
struct TagText {
  std::vector<std::string_view> words;
  std::vector<Tag> tags;  ///< numbered from 1; 0 for none
  std::vector<std::size_t> starts{0};
  /// What other tools say of each word, in tagsets of their own.
  std::vector<std::vector<std::string_view>> hints;

  std::size_t sentence_count() const { return starts.size() - 1; }
  Range sentence(std::size_t i) const { return {starts[i], starts[i + 1]}; }

  TagText some(const std::function<bool(std::size_t sentence)>& is_wanted) const;
  /// On all threads.
  void for_each_sentence(const std::function<void(Range words)>& visit) const;
};

/// "Xx" for "Haus", "d-x" for "3-fach".
std::string word_shape(std::string_view word);

/// The first or last letters, or all if there are fewer.
std::string_view first_letters(std::string_view word, std::size_t count);
std::string_view last_letters(std::string_view word, std::size_t count);

}  // namespace wortkern
