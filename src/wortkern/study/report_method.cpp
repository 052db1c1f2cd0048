#include <fmt/core.h>

#include "wortkern/base/wording.hpp"
#include "wortkern/study/report_sections.hpp"

namespace wortkern {
namespace {

std::string classifier_text(const StudyResult& result) {
  std::string text = "Each kernel was cosine-normalized and given to a soft-margin support vector machine (SVM)";
  text += result.labels.size() > 2 ? ", one for each pair of classes, which then vote." : ".";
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
  for (const StudyCell& cell : result.cells) kernels += cell.settings_tried.size();
  std::vector<std::string> costs;
  costs.reserve(result.costs.size());
  for (const double cost : result.costs) costs.push_back(fmt::format("{:g}", cost));
  std::string text = fmt::format(
      "The study tried {} of layer and kernel parameters, each with the SVM’s cost C at {}: {} in all, on the same {} "
      "folds, stratified by class.",
      counted(kernels, "combination"), listed(costs), counted(kernels * costs.size(), "setting"), result.fold_count);
  if (result.group_count < result.confusion.total()) {
    text += fmt::format(" Equal texts and texts of one group always shared a fold, which left {}.",
                        counted(result.group_count, "group"));
  }
  return text;
}

}  // namespace

void add_method(Page& page, const StudyResult& result) {
  page.paragraph(classifier_text(result) + ' ' + folds_text(result));
  const char* units = result.group_count < result.confusion.total() ? "groups" : "texts";
  page.paragraph(fmt::format(
      "Accuracies are corrected for tuning by a bootstrap over the out-of-fold predictions (Tsamardinos, Greasidou and "
      "Borboudakis 2018): each of {0} resamples drew {1} within each class (without replacement if it has fewer than "
      "ten), picked the best setting on those drawn and "
      "scored it on the rest. A cell is corrected for the choice among its own settings, the headline for the choice "
      "among all. Intervals are Wilson intervals on an effective number of texts (Korn and Graubard 1998), found from "
      "the variance of the resamples and the number of {1}. Another layer is said to do about as well if one of its "
      "cells reaches the headline’s interval; this is a rule of thumb, not a paired test.",
      with_commas(result.resamples), units));
  if (result.test) {
    page.paragraph(
        "The best setting was then trained on all training texts and applied once to the test texts, which had no part "
        "in any choice. Their interval resamples their own groups, or single texts where a class has only one group.");
  }
}

}  // namespace wortkern
