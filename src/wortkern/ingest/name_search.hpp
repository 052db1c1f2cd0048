#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "wortkern/annotate/lemmas/lemmatizer.hpp"
#include "wortkern/ingest/near_names.hpp"

namespace wortkern {

/// Finds the names of a list, and judges the words that come near them by a model's lexicon.
class NameSearch {
 public:
  /// The universal tag of the word that starts at a byte; X if it is not known.
  using TagAt = std::function<std::string_view(std::size_t)>;

  NameSearch(const std::vector<Person>& people, Lemmatizer lexicon, std::string_view language)
      : finder_(people), near_(finder_), lexicon_(std::move(lexicon)), nouns_look_like_names_(language == "de") {}

  /// In order. A near word that is likely the name comes with a doubt, and one that may be with `is_inside_word` too.
  /// Without tags, a short text is taken for a table's cell, where a name is likely.
  std::vector<Mention> in_text(std::string_view text, const TagAt& tag_at = {}) const;
  std::vector<Mention> in_path(std::string_view path) const { return finder_.find(path, true); }
  /// The words of a path that may hide a name, which `in_path` is not sure of or does not find. In order.
  std::vector<Mention> doubts_in_path(std::string_view path) const;

 private:
  enum class Verdict : std::uint8_t { kWord, kOpen, kName };
  /// Where the text names the person for sure.
  enum class Named : std::uint8_t { kNowhere, kElsewhere, kBeside };

  bool is_common(std::string_view word) const;
  Verdict judge(const NearName& near, std::string_view word, std::string_view tag, Named named) const;

  NameFinder finder_;
  NearNames near_;
  Lemmatizer lexicon_;
  bool nouns_look_like_names_;  ///< then the tagger takes many a misspelled name for a noun
};

}  // namespace wortkern
