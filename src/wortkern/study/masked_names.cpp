#include "wortkern/study/masked_names.hpp"

#include <string>
#include <string_view>
#include <utility>

namespace wortkern {
namespace {

constexpr std::string_view kMask = "Name";

bool is_name(const Annotation& annotation, const Token& token) {
  const std::string_view tag = annotation.tags[token.xpos];
  return (token.entity != 0 && annotation.tags[token.entity] != "O") || annotation.tags[token.upos] == "PROPN" ||
         tag == "NE" || tag.starts_with("NNP");
}

}  // namespace

std::size_t mask_names(Corpus& corpus) {
  Annotation& annotation = corpus.annotation;
  const Symbol mask = annotation.symbols.intern(kMask);
  std::size_t count = 0;
  for (Document& document : corpus.documents) {
    const std::string text = std::exchange(document.text, "");
    std::size_t copied = 0;
    for (const Sentence& sentence : corpus.sentences_of(document)) {
      for (Token& token : annotation.tokens_of(sentence)) {
        const std::size_t offset = std::exchange(token.offset, kNoOffset);
        if (!is_name(annotation, token)) continue;
        const std::string_view form = annotation.symbols[std::exchange(token.form, mask)];
        token.lemma = mask;
        ++count;
        if (offset < copied || offset > text.size() || text.compare(offset, form.size(), form) != 0) continue;
        document.text.append(text, copied, offset - copied).append(kMask);
        copied = offset + form.size();
      }
    }
    document.text.append(text, copied);
  }
  return count;
}

}  // namespace wortkern
