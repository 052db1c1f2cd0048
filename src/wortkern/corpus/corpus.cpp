#include "wortkern/corpus/corpus.hpp"

#include <algorithm>

#include "wortkern/base/wording.hpp"

namespace wortkern {

void set_label(Corpus& corpus, const std::string& label) {
  for (Document& document : corpus.documents) document.label = label;
  for (Sentence& sentence : corpus.annotation.sentences) sentence.label = 0;
}

std::string name_documents(const Corpus& corpus, const std::vector<std::size_t>& indices) {
  const bool by_line = std::ranges::all_of(indices, [&](std::size_t i) { return corpus.documents[i].line > 0; });
  std::vector<std::string> names;
  names.reserve(indices.size());
  for (const std::size_t i : indices) {
    names.push_back(by_line ? std::to_string(corpus.documents[i].line) : corpus.documents[i].id);
  }
  if (!by_line) return listed(names);
  return (names.size() == 1 ? "line " : "lines ") + listed(names);
}

}  // namespace wortkern
