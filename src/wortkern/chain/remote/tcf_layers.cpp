#include "wortkern/chain/remote/tcf_layers.hpp"

#include <algorithm>
#include <array>

#include "wortkern/base/unicode.hpp"

namespace wortkern {
namespace {

using namespace tcf_layer;

/// In the order of their bits.
constexpr auto kNames =
    std::to_array<std::string_view>({"text", "tokens", "sentences", "POStags", "lemmas", "morphology", "dependencies",
                                     "constituents", "namedEntities"});

TcfLayers layers_of(const Token& token) {
  return (token.upos != 0 || token.xpos != 0 ? kTags : 0) | (token.lemma != 0 ? kLemmas : 0) |
         (token.features != 0 ? kMorphology : 0) | (token.head != kNoHead ? kDependencies : 0) |
         (token.entity != 0 ? kEntities : 0);
}

}  // namespace

TcfLayers tcf_layer_named(std::string_view name) {
  const std::string key = fold_case(name);
  if (key == "depparsing") return kDependencies;
  if (key == "parsing") return kPhrases;
  const auto* found = std::ranges::find(kNames, key, fold_case);
  return found == kNames.end() ? 0 : 1U << (found - kNames.begin());
}

std::vector<std::string> tcf_layer_names(TcfLayers layers) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < kNames.size(); ++i) {
    if ((layers >> i & 1U) != 0) names.emplace_back(kNames[i]);
  }
  return names;
}

TcfLayers tcf_layers_in(const Corpus& corpus) {
  const auto is_bare = [](const Document& d) { return d.sentences.empty() && !trim(d.text).empty(); };
  if (std::ranges::any_of(corpus.documents, is_bare)) return kText;
  if (corpus.annotation.tokens.empty()) return kAll;
  TcfLayers layers = kSegments | (corpus.annotation.phrases.empty() ? 0 : kPhrases);
  for (const Token& token : corpus.annotation.tokens) layers |= layers_of(token);
  return layers;
}

void drop_upos_without_tag(Annotation& answer, TcfLayers layers) {
  if ((layers & kTags) != 0 && answer.tagset.empty() &&
      std::ranges::all_of(answer.tokens, [](const Token& t) { return t.xpos == 0; }))
    return;
  for (Token& token : answer.tokens) {
    if (token.xpos == 0) token.upos = 0;
  }
}

TcfLayers lacking_layers(const Annotation& annotation, const Sentence& sentence, TcfLayers wanted) {
  TcfLayers lacking = sentence.phrases.empty() ? wanted & kPhrases : 0;
  for (const Token& token : annotation.tokens_of(sentence)) {
    TcfLayers gaps = wanted & (kTags | kLemmas | kDependencies) & ~layers_of(token) & ~lacking;
    if (gaps != 0 && std::ranges::all_of(to_code_points(annotation.symbols[token.form]), is_punctuation)) gaps &= kTags;
    lacking |= gaps;
  }
  return lacking;
}

}  // namespace wortkern
