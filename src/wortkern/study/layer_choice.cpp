#include "wortkern/study/layer_choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/language.hpp"
#include "wortkern/kernels/layer_labels.hpp"
#include "wortkern/kernels/stemmer.hpp"

namespace wortkern {
namespace {

/// Where annotation is missing in many texts, a classifier would learn which texts have it.
void check_coverage(const Corpus& corpus, std::string_view texts, bool automatic, std::vector<Layer>& layers,
                    std::vector<std::string>& notes) {
  std::map<std::vector<std::size_t>, std::vector<Layer>> layers_by_gap;
  for (const Layer layer : layers) {
    if (!automatic) require_layer(layer, corpus);
    layers_by_gap[documents_without(layer, corpus)].push_back(layer);
  }
  for (const auto& [lacking, affected] : layers_by_gap) {
    if (lacking.empty()) continue;
    const bool left_out = automatic && 10 * lacking.size() > corpus.documents.size();
    std::vector<std::string> names;
    for (const Layer layer : affected) {
      names.emplace_back(layer_name(layer));
      if (left_out) std::erase(layers, layer);
    }
    notes.push_back(
        fmt::format("The annotation for {} is missing in {} of the {}, {}: {}.", listed(names),
                    with_commas(lacking.size()), counted(corpus.documents.size(), texts),
                    left_out ? "so the study leaves that out unless --layers names it" : "which count as empty there",
                    name_documents(corpus, lacking)));
  }
}

void choose_stemmer(const Corpus& corpus, bool automatic, StudyOptions& options, StudyResult& result) {
  std::string& language = options.learning.matching.language;
  const bool guessed = language.empty();
  if (guessed) language = guess_language(corpus);
  if (automatic && !Stemmer::exists_for(language)) {
    std::erase(options.layers, Layer::kStems);
    result.notes.push_back(
        language.empty() ? "Stems are left out, as the language could not be guessed; --lang names it."
                         : fmt::format("Stems are left out: there is no stemmer for {}.", language_name(language)));
    return;
  }
  result.stemmer = language_name(language);
  if (guessed) result.notes.push_back(guessed_language_note(language));
}

}  // namespace

void choose_layers(const Corpus& corpus, const std::optional<Corpus>& test, StudyOptions& options,
                   StudyResult& result) {
  const bool automatic = options.layers.empty();
  if (automatic) {
    options.layers = all_layers();
    std::erase_if(options.layers,
                  [&](Layer layer) { return !has_layer(layer, corpus) || repeats_another(layer, corpus); });
  }
  check_coverage(corpus, "text", automatic, options.layers, result.notes);
  if (test) check_coverage(*test, "test text", automatic, options.layers, result.notes);
  if (std::ranges::count(options.layers, Layer::kStems) > 0) choose_stemmer(corpus, automatic, options, result);
}

}  // namespace wortkern
