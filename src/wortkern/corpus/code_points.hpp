#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/corpus/surface.hpp"

// Offsets as users count them.
namespace wortkern {

inline std::size_t count_code_points(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, [](unsigned char c) { return (c & 0xC0U) != 0x80; }));
}

struct CodePointRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Visits each Surface of the document with its place in the text, counted from `start`, if it stands there.
template <class Visit>
void for_each_range(const Corpus& corpus, const Document& document, std::size_t start, const Visit& visit) {
  const std::string_view text = document.text;
  std::size_t counted = 0;
  for (const Sentence& sentence : corpus.sentences_of(document)) {
    for_each_surface(corpus.annotation, sentence, [&](const Surface& surface) {
      const std::size_t offset = corpus.annotation.tokens[surface.tokens.begin].offset;
      std::optional<CodePointRange> range;
      if (offset >= counted && offset <= text.size() && text.substr(offset).starts_with(surface.form)) {
        start += count_code_points(text.substr(counted, offset - counted));
        counted = offset;
        range = {start, start + count_code_points(surface.form)};
      }
      visit(surface, range);
    });
  }
}

}  // namespace wortkern
