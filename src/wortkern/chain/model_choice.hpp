#pragma once

#include <string>
#include <vector>

#include "wortkern/annotate/model.hpp"
#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

struct ModelChoice {
  std::string language;  ///< --lang
  std::string file;      ///< --model
};

/// The named model, else the built-in one for the language that is named, that the corpus states, or that it seems to
/// have. Without one, a tokenizer alone. `notes` gets what was guessed and what is lacking.
AnnotationModel choose_model(const ModelChoice& choice, const Corpus& corpus, std::vector<std::string>& notes);

}  // namespace wortkern
