#include "wortkern/chain/model_choice.hpp"

#include <fmt/core.h>

#include "wortkern/base/error.hpp"
#include "wortkern/corpus/language.hpp"

namespace wortkern {

AnnotationModel choose_model(const ModelChoice& choice, const Corpus& corpus, std::vector<std::string>& notes) {
  if (!choice.file.empty()) {
    AnnotationModel model = AnnotationModel::load(choice.file);
    if (model.language.empty()) model.language = choice.language;
    if (!choice.language.empty() && choice.language != model.language) {
      throw UsageError(fmt::format("{} is a model for {}, but --lang names {}; leave one of them out", choice.file,
                                   language_name(model.language), language_name(choice.language)));
    }
    return model;
  }
  std::string language = choice.language;
  if (language.empty() && AnnotationModel::is_built_in(corpus.language)) language = corpus.language;
  if (language.empty()) {
    language = guess_language(corpus);
    if (!language.empty()) notes.push_back(guessed_language_note(language));
  }
  if (language.empty()) {
    notes.emplace_back("The language could not be guessed, so no tags, lemmas or trees are added; --lang names it.");
  } else if (!AnnotationModel::is_built_in(language)) {
    notes.push_back(
        fmt::format("There is no model for {}, so no tags, lemmas or trees are added; 'wortkern model train' makes one "
                    "for --model.",
                    language_name(language)));
  }
  return AnnotationModel::built_in(language);
}

}  // namespace wortkern
