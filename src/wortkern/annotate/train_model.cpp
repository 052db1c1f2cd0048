#include "wortkern/annotate/train_model.hpp"

#include <fmt/core.h>

#include "wortkern/base/error.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/language.hpp"
#include "wortkern/formats/read_corpus.hpp"

namespace wortkern {

AnnotationModel train_model(const ModelRecipe& recipe) {
  const auto tell = [&](const std::string& news) {
    if (recipe.network.on_news) recipe.network.on_news(news);
  };
  const auto read_all = [&](const std::vector<std::filesystem::path>& paths) {
    std::vector<Corpus> corpora;
    for (const auto& path : paths) {
      const Corpus& corpus =
          corpora.emplace_back(read_corpus(path, {.encoding = recipe.encoding, .rows = Rows::kDocument}));
      if (corpus.annotation.tokens.empty()) {
        throw InputError(corpus.source, 0,
                         "has no annotated sentences; a model learns from treebanks such as CoNLL-U files");
      }
      tell(fmt::format("Read {} from {}.", counted(corpus.annotation.tokens.size(), "word"), corpus.source));
    }
    return corpora;
  };
  const std::vector<Corpus> treebanks = read_all(recipe.treebanks);
  const std::vector<Corpus> phrase_trees = read_all(recipe.phrase_trees);
  const std::string language = recipe.language.empty() ? guess_language(treebanks.at(0)) : recipe.language;
  if (recipe.language.empty() && !language.empty()) tell(guessed_language_note(language));

  // The network comes last, so that a fault in any file shows before the long work.
  AnnotationModel model{language, Tokenizer::train(treebanks, language)};
  model.lemmatizer = Lemmatizer::train(treebanks, recipe.lemma_lists, language);
  model.phrases = recipe.tiger_phrases ? PhraseParser::tiger_rules() : PhraseParser::train(treebanks, phrase_trees);
  if (model.phrases.matched() + model.phrases.unmatched() > 0) {
    tell(fmt::format("Learned from {}; {} matched no sentence with dependencies.",
                     counted(model.phrases.matched(), "phrase tree"), with_commas(model.phrases.unmatched())));
  }
  model.network = recipe.network_from.empty() ? train_network(treebanks, recipe.network)
                                              : AnnotationModel::load(recipe.network_from).network;
  return model;
}

}  // namespace wortkern
