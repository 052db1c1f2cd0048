#include "wortkern/formats/conllu/token_ranges.hpp"

#include <fmt/core.h>

#include <string>
#include <utility>

#include "wortkern/corpus/code_points.hpp"
#include "wortkern/formats/conllu/fields.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {

void add_token_ranges(Corpus& corpus, std::size_t before) {
  Annotation& annotation = corpus.annotation;
  const auto add = [&](const Surface& surface, std::optional<CodePointRange> range) {
    if (!range) return;
    Symbol& misc = surface.contraction == nullptr
                       ? annotation.tokens[surface.tokens.begin].misc
                       : annotation.contractions[surface.contraction - annotation.contractions.data()].misc;
    misc = annotation.symbols.intern(
        with_misc_value(annotation.symbols[misc], "TokenRange=", fmt::format("{}:{}", range->begin, range->end)));
  };
  for (const Document& document : corpus.documents) for_each_range(corpus, document, std::exchange(before, 0), add);
}

bool continues_document(const Corpus& piece) {
  if (piece.annotation.sentences.empty()) return true;
  for (std::string_view lines = piece.annotation.verbatim_of(piece.annotation.sentences[0]); lines.starts_with('#');) {
    if (Comment(take_until(lines, '\n')).starts_document()) return false;
  }
  return true;
}

bool owes_space(const Corpus& piece) {
  const Annotation& annotation = piece.annotation;
  if (annotation.sentences.empty()) return false;
  std::string_view misc;
  for_each_surface(annotation, annotation.sentences.back(), [&](const Surface& surface) {
    misc = annotation.symbols[surface.contraction == nullptr ? annotation.tokens[surface.tokens.begin].misc
                                                             : surface.contraction->misc];
  });
  return MiscItems(misc).is_followed_by_one_space();
}

}  // namespace wortkern
