#pragma once

#include <string>
#include <vector>

#include "wortkern/base/random.hpp"
#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

inline void add_document(Corpus& corpus, const std::string& text, const std::string& label = "",
                         const std::string& group = "") {
  const std::size_t row = corpus.documents.size() + 1;
  corpus.documents.push_back(
      {.id = std::to_string(row), .text = text, .label = label, .group = group, .line = row + 1});
}

inline Corpus corpus_of(const std::vector<std::string>& texts) {
  Corpus corpus{.source = "texts.csv"};
  for (const std::string& text : texts) add_document(corpus, text);
  return corpus;
}

inline std::string random_text(Random& random, const std::vector<std::string>& pieces, std::size_t count) {
  std::string text;
  while (count-- > 0) text += pieces[random.below(pieces.size())];
  return text;
}

}  // namespace wortkern
