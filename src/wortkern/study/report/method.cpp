#include <fmt/core.h>

#include <algorithm>

#include "wortkern/base/version.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/classify/setting.hpp"
#include "wortkern/kernels/layer_annotation.hpp"
#include "wortkern/study/report/glosses.hpp"
#include "wortkern/study/report/sections.hpp"

namespace wortkern {
namespace {

std::string cost_list(const StudyCell& cell) {
  std::vector<std::string> costs;
  for (const double cost : cell.costs) costs.push_back(fmt::format("{:g}", cost));
  return listed(costs);
}

std::string classifier_text(const StudyResult& result) {
  std::string text = "Each kernel was cosine-normalized and given to a soft-margin support vector machine (SVM)";
  text += result.labels.size() > 2 ? ", one for each class against the rest." : ".";
  const auto recipe = std::ranges::find(result.cells, kContrast, &StudyCell::family);
  if (recipe != result.cells.end()) {
    text += fmt::format(
        " The “contrast” kernel sums TF-IDF n-gram kernels that are normalized length by length, scales each n-gram by "
        "the root "
        "of its absolute log-count ratio in the training folds (Wang and Manning 2012), and uses a squared hinge loss "
        "with C at {}.",
        cost_list(*recipe));
  }
  if (const StudyCell& last = result.cells.back(); last.layer == kSumRow) {
    text += fmt::format(" It was also summed over layers, with these weights: {}.",
                        last.setting.substr(last.setting.rfind(' ') + 1));
  }
  if (!result.class_weights.empty()) {
    std::vector<std::string> weights;
    weights.reserve(result.labels.size());
    for (std::size_t label = 0; label < result.labels.size(); ++label) {
      weights.push_back(fmt::format("{:.3g} for “{}”", result.class_weights.at(label), result.labels[label]));
    }
    text += fmt::format(" Errors were weighted by class: {}.", listed(weights));
  }
  if (!result.stemmer.empty()) text += fmt::format(" Stems come from the Snowball stemmer for {}.", result.stemmer);
  return text;
}

std::string folds_text(const StudyResult& result) {
  std::size_t kernels = 0;
  std::size_t settings = 0;
  for (const StudyCell& cell : result.cells) {
    kernels += cell.settings_tried.size();
    settings += cell.settings_tried.size() * cell.costs.size();
  }
  std::string text = fmt::format(
      "We tried {} of layer and kernel parameters, with the SVM’s cost C at {}: {} in all, on the same {} folds, "
      "stratified by class.",
      counted(kernels, "combination"), cost_list(result.cells.front()), counted(settings, "setting"),
      result.fold_count);
  if (result.group_count < result.confusion.total()) {
    text += fmt::format(" Equal texts and texts of one group always shared a fold, which left {}.",
                        counted(result.group_count, "group"));
  }
  return text;
}

std::string corpus_text(const StudyResult& result) {
  std::vector<std::string> layers;
  for (const LayerResult& layer : result.layers) layers.emplace_back(gloss_of(result.cells[layer.cell].layer).brief);
  const auto annotation =
      std::ranges::find_if(result.notes, [](const std::string& note) { return note.starts_with(kAnnotatedNote); });
  return fmt::format("We compared {} in {} with wortkern {}, reading them as {}.{}",
                     counted(result.confusion.total(), "text"), counted(result.labels.size(), "class", "classes"),
                     version(), listed(layers), annotation == result.notes.end() ? "" : " " + *annotation);
}

std::string statistics_text(const StudyResult& result) {
  const char* units = result.group_count < result.confusion.total() ? "groups" : "texts";
  std::string text = fmt::format(
      "Accuracies are corrected for tuning by {0} bootstrap resamples of the {1} over the out-of-fold predictions "
      "(Tsamardinos, Greasidou and Borboudakis 2018), and come with Wilson intervals on an effective number of texts "
      "(Korn and Graubard 1998).",
      with_commas(result.resamples), units);
  if (result.layers.size() > 1) {
    text += fmt::format(" Layers were compared by McNemar’s test on the {}, with Holm’s correction.", units);
  }
  if (!result.patterns.empty()) {
    text += fmt::format(
        " Patterns are the n-grams and tree fragments that contribute most to a linear SVM on one layer. Their "
        "frequencies were compared by a score test with {} as units, at a false discovery rate of 5% among all "
        "candidates of the layer (Benjamini and Hochberg 1995).",
        units);
  }
  if (result.test) {
    text += fmt::format(
        " The best setting was then trained on all these texts and applied once to {}, which had no part in any "
        "choice.",
        counted(result.test->confusion.total(), "test text"));
  }
  return text;
}

}  // namespace

std::string methods_paragraph(const StudyResult& result) {
  return fmt::format("{} {} {} {}", corpus_text(result), classifier_text(result), folds_text(result),
                     statistics_text(result));
}

}  // namespace wortkern
