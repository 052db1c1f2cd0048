#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// What a label store knows a text by, so as to find it again in a corpus that has been edited or sorted.
struct StoredText {
  std::string number;  ///< in the store
  std::string wording;
  std::string id;
  std::string context;      ///< its group and metadata
  std::size_t ordinal = 0;  ///< among the texts of its wording and context
};

/// Without a number.
StoredText describe_text(const Corpus& corpus, std::size_t document);

/// The documents by the numbers of those texts that the corpus still has.
std::unordered_map<std::string, std::size_t> find_stored_texts(std::vector<StoredText> stored, const Corpus& corpus);

}  // namespace wortkern
