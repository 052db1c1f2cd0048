#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/taggers/tagger_model.hpp"

namespace wortkern {

/// How often each tag was taken for each other.
class TagConfusion {
 public:
  void add(std::string_view right, std::string_view given, std::size_t count = 1);

  /// In row percentages, without the tags that take no part in an error.
  std::string svg() const;
  /// The most frequent errors first, with the columns right, given, count and share, which is that of the right tag.
  std::string pairs_table(char separator) const;
  /// "NN for NNP (12), …"
  std::string worst_pairs(std::size_t count) const;

 private:
  struct Pair {
    std::string_view right;
    std::string_view given;
    std::size_t count;
    double share;
  };
  std::vector<Pair> errors() const;

  using Row = std::map<std::string, std::size_t, std::less<>>;
  std::map<std::string, Row, std::less<>> rows_;
};

struct TagScore {
  struct Part {
    std::size_t words = 0;
    std::size_t hits = 0;

    double accuracy() const { return words > 0 ? static_cast<double>(hits) / static_cast<double>(words) : 0; }
  };

  Part known;
  Part unknown;
  TagConfusion confusion;

  Part all() const { return {known.words + unknown.words, known.hits + unknown.hits}; }
  std::string text() const;
};

/// On the tokens from `first` on that have a tag in the model's column.
TagScore score_tags(const TaggerModel& model, const Tagging& tagging, const Annotation& gold, std::size_t first = 0);

}  // namespace wortkern
