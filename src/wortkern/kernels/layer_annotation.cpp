#include "wortkern/kernels/layer_annotation.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "wortkern/annotate/senses/sense_choice.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/language.hpp"
#include "wortkern/kernels/layer_labels.hpp"

namespace wortkern {

std::vector<Step> steps_for(Layer layer) {
  switch (layer) {
    case Layer::kChars:
      return {};
    case Layer::kTokens:
    case Layer::kStems:
      return {Step::kTokenize};
    case Layer::kPos:
    case Layer::kUpos:
    case Layer::kMorph:
    case Layer::kFunctionWords:
      return {Step::kTokenize, Step::kTag};
    case Layer::kEntities:
      return {Step::kTokenize, Step::kEntities};
    case Layer::kLemmas:
    case Layer::kTreeLemmas:
    case Layer::kSenses:
    case Layer::kTreeSenses:
      return {Step::kTokenize, Step::kTag, Step::kParse, Step::kLemmatize};
    case Layer::kPhrases:
    case Layer::kPhraseShapes:
      return {Step::kTokenize, Step::kTag, Step::kParse, Step::kPhrases};
    default:
      return {Step::kTokenize, Step::kTag, Step::kParse};
  }
}

namespace {

std::string run_model(const std::vector<Corpus*>& corpora, const std::vector<Layer>& layers, const ModelChoice& choice,
                      std::vector<std::string>& notes) {
  const Corpus& first = *corpora.front();
  const bool is_raw = first.annotation.tokens.empty();
  std::set<Step> steps;
  for (const Layer layer : layers.empty() && is_raw ? all_layers() : layers) {
    const auto lacks = [&](const Corpus* corpus) { return !has_layer(layer, *corpus); };
    if (!is_raw && std::ranges::none_of(corpora, lacks)) continue;
    for (const Step step : steps_for(layer)) steps.insert(step);
  }
  if (steps.empty()) return choice.language;

  std::vector<std::string> remarks;
  const AnnotationModel model = choose_model(choice, first, remarks);
  const bool needs_network = steps.size() > 1;
  for (const std::string& remark : remarks) {
    if (needs_network || remark == guessed_language_note(model.language)) notes.push_back(remark);
  }
  if (!model.network) return model.language;  // Unicode's word boundaries will do
  // Texts that are compared must be annotated alike, so beside raw text, other annotation is replaced.
  const Chain chain(model, {steps.begin(), steps.end()}, Fill::kGaps);
  for (Corpus* corpus : corpora) {
    if (is_raw) corpus->drop_annotation();
    chain.run(*corpus);
  }
  if (needs_network) {
    notes.push_back(std::string(kAnnotatedNote) +
                    (choice.file.empty() ? "the built-in model for " + language_name(model.language) : choice.file) +
                    ".");
  }
  return model.language;
}

}  // namespace

std::string annotate_for_layers(const std::vector<Corpus*>& corpora, const std::vector<Layer>& layers,
                                const Matching& matching, std::vector<std::string>& notes) {
  std::string language = run_model(corpora, layers, {matching.language, matching.model}, notes);
  std::optional<WordNet> net;
  for (Corpus* corpus : corpora) {
    if (std::ranges::none_of(layers, is_sense_layer) || has_layer(Layer::kSenses, *corpus)) continue;
    if (!net) net = WordNet::read(matching.wordnet, language);
    add_senses(*net, corpus->annotation);
  }
  return language;
}

std::string prepare_layer(const std::vector<Corpus*>& corpora, Layer layer, const Matching& matching,
                          std::vector<std::string>& notes) {
  std::string language = annotate_for_layers(corpora, {layer}, matching, notes);
  if (layer == Layer::kStems && language.empty()) {
    language = guess_language(*corpora.front());
    if (!language.empty()) notes.push_back(guessed_language_note(language));
  }
  return language;
}

std::string featureless_note(const Corpus& corpus, const std::vector<std::size_t>& documents) {
  return corpus.source + ": This kernel finds nothing to count in " + counted(documents.size(), "text") +
         ", so their similarity to all is 0: " + name_documents(corpus, documents) + ".";
}

}  // namespace wortkern
