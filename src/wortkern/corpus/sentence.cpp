#include "wortkern/corpus/sentence.hpp"

#include <algorithm>

#include "wortkern/corpus/surface.hpp"

namespace wortkern {

std::string sentence_text(const Annotation& annotation, const Sentence& sentence, std::string_view text) {
  const Span extent = extent_of(annotation, sentence, text);
  if (!extent.empty()) return std::string(text.substr(extent.begin, extent.size()));
  std::string words;
  for_each_surface(annotation, sentence,
                   [&](const Surface& word) { (words += words.empty() ? "" : " ") += word.form; });
  return words;
}

bool branches_cross(std::span<const Phrase> phrases) {
  std::int32_t next = 0;
  return std::ranges::any_of(phrases, [&](const Phrase& node) { return node.token >= 0 && node.token != next++; });
}

}  // namespace wortkern
