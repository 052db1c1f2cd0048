#include "wortkern/kernels/layer_labels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/lemma.hpp"
#include "wortkern/formats/conllu/fields.hpp"

namespace wortkern {
namespace {

Tag finest_tag(const Token& token) { return token.xpos != 0 ? token.xpos : token.upos; }

/// The open classes of Universal Dependencies, with numbers and symbols; or their likes in STTS and the Penn tags.
bool is_content_word(const Annotation& annotation, const Token& token) {
  constexpr auto kUniversal =
      std::to_array<std::string_view>({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "INTJ", "NUM", "SYM", "X"});
  constexpr auto kPrefixes = std::to_array<std::string_view>(
      {"NN", "NE", "VV", "ADJ", "ADV", "ITJ", "CARD", "FM", "XY", "TRUNC", "VB", "JJ", "RB", "UH", "CD", "FW", "SYM"});
  const std::string_view tag = annotation.tags[token.upos != 0 ? token.upos : token.xpos];
  if (std::ranges::count(kUniversal, tag) > 0) return true;
  return token.upos == 0 &&
         std::ranges::any_of(kPrefixes, [&](std::string_view start) { return tag.starts_with(start); });
}

std::string_view field_of(const Annotation& annotation, const Token& token) {
  return misc_value(annotation.symbols[token.misc], kSenseKey);
}

bool has_value(Layer layer, const Token& token) {
  if (layer >= Layer::kTree && token.head == kNoHead) return false;
  switch (layer) {
    case Layer::kLemmas:
    case Layer::kTreeLemmas:
      return token.lemma != 0;
    case Layer::kPos:
    case Layer::kFunctionWords:
    case Layer::kSenses:
    case Layer::kTreeSenses:
    case Layer::kTree:
      return finest_tag(token) != 0;
    case Layer::kMorph:
      return token.features != 0 || finest_tag(token) != 0;
    case Layer::kEntities:
      return token.entity != 0;
    case Layer::kUpos:
      return token.upos != 0;
    case Layer::kRelations:
    case Layer::kTreeRelations:
      return token.relation != 0;
    default:
      return true;
  }
}

/// Many a sentence has no entity or no features, so only the whole corpus can show that these were annotated.
bool corpus_shows(Layer layer, const Annotation& annotation) {
  const auto any = [&](auto test) { return std::ranges::any_of(annotation.tokens, test); };
  if (layer == Layer::kMorph) return any([](const Token& token) { return token.features != 0; });
  if (layer == Layer::kEntities) return any([](const Token& token) { return token.entity != 0; });
  if (is_sense_layer(layer)) return any([&](const Token& token) { return !field_of(annotation, token).empty(); });
  if (layer == Layer::kFunctionWords)
    return any([&](const Token& token) { return is_content_word(annotation, token); });
  return true;
}

bool document_has(Layer layer, const Corpus& corpus, const Document& document) {
  if (layer <= Layer::kStems) return true;
  return !document.sentences.empty() &&
         std::ranges::all_of(corpus.sentences_of(document), [&](const Sentence& sentence) {
           if (is_phrase_layer(layer)) return !sentence.phrases.empty();
           return std::ranges::any_of(corpus.annotation.tokens_of(sentence),
                                      [&](const Token& token) { return has_value(layer, token); });
         });
}

}  // namespace

std::string_view token_label(Layer layer, const Annotation& annotation, const Token& token) {
  const auto filled = [](std::string_view value) { return value.empty() ? "_" : value; };
  switch (layer) {
    case Layer::kLemmas:
    case Layer::kTreeLemmas:
      return filled(whole_lemma(annotation, token));
    case Layer::kPos:
    case Layer::kTree:
      return filled(annotation.tags[finest_tag(token)]);
    case Layer::kUpos:
      return filled(annotation.tags[token.upos]);
    case Layer::kMorph:
      return filled(annotation.symbols[token.features]);
    case Layer::kRelations:
    case Layer::kTreeRelations:
      return filled(annotation.tags[token.relation]);
    case Layer::kEntities:
      return token.entity == 0 ? "O" : annotation.tags[token.entity];
    case Layer::kFunctionWords:
      return is_content_word(annotation, token) ? annotation.tags[finest_tag(token)] : annotation.symbols[token.form];
    case Layer::kSenses:
    case Layer::kTreeSenses:
      if (const std::string_view field = field_of(annotation, token); !field.empty()) return field;
      return filled(annotation.tags[token.upos != 0 ? token.upos : token.xpos]);
    default:
      return annotation.symbols[token.form];
  }
}

std::vector<std::size_t> documents_without(Layer layer, const Corpus& corpus) {
  const bool shown = corpus_shows(layer, corpus.annotation);
  // A sentence without entities looks like one that was never annotated; its tags tell the two apart.
  if (shown && layer == Layer::kEntities && has_layer(Layer::kPos, corpus))
    return documents_without(Layer::kPos, corpus);
  std::vector<std::size_t> lacking;
  for (std::size_t i = 0; i < corpus.documents.size(); ++i) {
    const Document& document = corpus.documents[i];
    if (!(shown && document_has(layer, corpus, document)) && !trim(document.text).empty()) lacking.push_back(i);
  }
  return lacking;
}

bool has_layer(Layer layer, const Corpus& corpus) {
  const auto has_some = [&](const Document& document) { return document_has(layer, corpus, document); };
  return corpus_shows(layer, corpus.annotation) && std::ranges::any_of(corpus.documents, has_some);
}

void require_layer(Layer layer, const Corpus& corpus) {
  if (has_layer(layer, corpus)) return;
  std::vector<std::string> present;
  for (const Layer other : all_layers()) {
    if (has_layer(other, corpus)) present.emplace_back(layer_name(other));
  }
  throw InputError(
      corpus.source, 0,
      fmt::format("has no annotation for the layer {}; its layers are {}", layer_name(layer), listed(present)));
}

bool repeats_another(Layer layer, const Corpus& corpus) {
  return layer == Layer::kPos &&
         std::ranges::all_of(corpus.annotation.tokens, [](const Token& t) { return t.xpos == 0; });
}

}  // namespace wortkern
