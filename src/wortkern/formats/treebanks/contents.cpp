#include "wortkern/formats/treebanks/contents.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "wortkern/base/error.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/lemma.hpp"
#include "wortkern/formats/conllu/fields.hpp"
#include "wortkern/formats/treebanks/feature_columns.hpp"

namespace wortkern {

Contents::Contents(const Corpus& corpus) {
  const auto mark = [&](Part part, bool present) {
    if (present) parts_[part] = true;
  };
  mark(kMetadata, !corpus.metadata_names.empty());
  for (const Document& document : corpus.documents) {
    mark(kLabels, !document.label.empty());
    mark(kGroups, !document.group.empty());
    for (const Sentence& sentence : corpus.sentences_of(document)) {
      mark(kPhrases, !sentence.phrases.empty());
      mark(kContractions, !sentence.contractions.empty());
      for (const Phrase& phrase : corpus.annotation.phrases_of(sentence)) mark(kFunctions, phrase.edge != 0);
      for (const Token& token : corpus.annotation.tokens_of(sentence)) {
        mark(kLemmas, token.lemma != 0);
        mark(kXpos, token.xpos != 0);
        mark(kUpos, token.upos != 0);
        mark(kFeatures, token.features != 0);
        mark(kEntities, token.entity != 0);
        mark(kHeads, token.head != kNoHead);
        mark(kRelations, token.relation != 0);
        mark(kMoreHeads, corpus.annotation.more_heads_of(token) != 0);
        if (token.misc != 0 && !parts_[kMisc]) {  // a separable verb goes into the lemma
          mark(kMisc, !with_misc_value(corpus.annotation.symbols[token.misc], kWholeVerbKey, "").empty());
        }
      }
    }
  }
  tagset_ = !has(kXpos) && has(kUpos) ? std::string(kUniversalTagset) : tagset_of(corpus.annotation);
}

std::vector<std::string> Contents::losses(std::string_view format, std::initializer_list<Part> kept) const {
  constexpr std::array<const char*, kParts> kNames = {"labels",
                                                      "groups",
                                                      "metadata",
                                                      "lemmas",
                                                      "tags",
                                                      "universal tags",
                                                      "morphology",
                                                      "entities",
                                                      "dependencies",
                                                      "relations",
                                                      "phrases",
                                                      "the functions of phrases",
                                                      "multiword tokens",
                                                      "enhanced dependencies",
                                                      "the MISC column"};
  std::bitset<kParts> lost = parts_;
  for (const Part part : kept) lost.reset(part);
  std::vector<std::string> names;
  for (std::size_t part = 0; part < kParts; ++part) {
    if (lost[part]) names.emplace_back(kNames.at(part));
  }
  if (names.empty()) return {};
  return {fmt::format("{} has no place for {}.", format, listed(names))};
}

std::string tagset_of(const Annotation& annotation) {
  for (Symbol i = 0; i < annotation.tags.size() && annotation.tagset.empty(); ++i) {
    if (annotation.tags[i] == "$." || annotation.tags[i] == "VVFIN") return "stts";
    if (annotation.tags[i] == "NNP" || annotation.tags[i] == "PRP$") return "penntb";
  }
  return annotation.tagset;
}

void require_tokens(const Corpus& corpus, std::vector<std::string>& notes) {
  const std::size_t bare =
      std::ranges::count_if(corpus.documents, [](const Document& d) { return d.sentences.empty(); });
  if (bare == corpus.documents.size()) {
    throw InputError(corpus.source, 0, "has no tokens, which this format needs; annotate it first, or write a table");
  }
  if (bare > 0) notes.push_back(fmt::format("Left out {} without tokens.", counted(bare, "text")));
}

}  // namespace wortkern
