#include "wortkern/study/design.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/classify/grouping.hpp"
#include "wortkern/classify/labelled_texts.hpp"
#include "wortkern/metrics/folds.hpp"

namespace wortkern {
namespace {

std::size_t possible_folds(const Partition& labels, const Partition& groups, std::size_t most_folds) {
  return std::min(most_folds, std::ranges::min(groups_per_class(labels, groups)));
}

/// Equal texts tie their groups together, and one "Yes." in every novel would leave a single group. Where ties cost a
/// fold or make a group larger than a fold, such a text stays in its first group alone.
void untie_groups(Corpus& corpus, std::size_t most_folds) {
  SymbolTable known;
  const Partition texts = equal_texts(corpus, known);
  const Partition groups = named_groups(corpus);
  const Partition joined = join(texts, groups);
  const auto labels = Classes().number(corpus);
  const std::size_t folds = possible_folds(labels, groups, most_folds);
  const std::size_t tolerable = std::max(std::ranges::max(set_sizes(groups)), labels.size() / folds);
  if (possible_folds(labels, joined, most_folds) == folds && std::ranges::max(set_sizes(joined)) <= tolerable) return;

  std::unordered_map<std::uint32_t, std::uint32_t> home;
  std::vector<std::size_t> kept;
  std::vector<std::size_t> dropped;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const bool at_home =
        corpus.documents[i].group.empty() || home.try_emplace(texts[i], groups[i]).first->second == groups[i];
    (at_home ? kept : dropped).push_back(i);
  }
  if (dropped.empty()) return;
  corpus.notes.push_back(
      fmt::format("Left out {} that an earlier group has too, as equal texts would tie the groups into one fold: {}.",
                  counted(dropped.size(), "text"), name_documents(corpus, dropped)));
  keep_documents(corpus, kept);
}

void note_equal_texts(Corpus& corpus, const Partition& texts, const Partition& labels) {
  std::unordered_map<std::uint32_t, std::uint32_t> first_label;
  std::vector<std::size_t> contradicting;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (first_label.try_emplace(texts[i], labels[i]).first->second != labels[i]) contradicting.push_back(i);
  }
  if (first_label.size() < texts.size()) {
    corpus.notes.push_back(fmt::format("Found {} of earlier texts; equal texts share a fold.",
                                       counted(texts.size() - first_label.size(), "repeat")));
  }
  if (!contradicting.empty()) {
    corpus.notes.push_back(fmt::format("Repeated with another label: {}.", name_documents(corpus, contradicting)));
  }
}

void check_class_sizes(const StudyDesign& design, std::size_t notes_of_the_reader) {
  const auto group_counts = groups_per_class(design.task.labels, design.task.groups);
  const auto text_counts = set_sizes(design.task.labels);
  std::vector<std::string> small;
  for (std::size_t i = 0; i < group_counts.size(); ++i) {
    if (group_counts[i] >= 2) continue;
    small.push_back(fmt::format("'{}' ({}{})", design.classes.names()[i], counted(text_counts[i], "text"),
                                text_counts[i] > 1 ? ", all equal or of one group" : ""));
  }
  if (small.empty()) return;
  std::string earlier;
  for (std::size_t i = notes_of_the_reader; i < design.corpus.notes.size(); ++i)
    earlier += " " + design.corpus.notes[i];
  throw InputError(design.corpus.source, 0,
                   fmt::format("too small for two folds: the {} {}. Each class needs at least two different texts, "
                               "from different groups. Add texts, mend a mistyped label, or leave a class out with "
                               "--where 'label!=NAME'.{}",
                               small.size() == 1 ? "class" : "classes", listed(small, 8), earlier));
}

void deal_into_folds(StudyDesign& design, std::size_t most_folds, std::uint64_t seed) {
  const std::size_t count = possible_folds(design.task.labels, design.task.groups, most_folds);
  if (count < most_folds) {
    const auto group_counts = groups_per_class(design.task.labels, design.task.groups);
    design.corpus.notes.push_back(
        fmt::format("There are {0} folds, as the class '{1}' has only {0} groups or different texts.", count,
                    design.classes.names()[std::ranges::min_element(group_counts) - group_counts.begin()]));
  }
  design.task.folds = stratified_folds(design.task.labels, design.task.groups, count, seed);
  design.task.fold_count = count;
}

}  // namespace

StudyDesign design_study(Corpus corpus, std::size_t most_folds, std::size_t sample, std::uint64_t seed) {
  const std::size_t notes_of_the_reader = corpus.notes.size();
  take_sample(corpus, sample, seed);
  if (!corpus.documents.empty()) untie_groups(corpus, most_folds);
  StudyDesign design{.corpus = std::move(corpus)};
  design.task.labels = design.classes.number(design.corpus);
  check_class_count(design.corpus, design.classes.names());
  design.task.classes = design.classes.names().size();
  design.task.weights.assign(design.task.labels.size(), 1);
  design.task.seed = seed;
  SymbolTable known;
  const Partition texts = equal_texts(design.corpus, known);
  note_equal_texts(design.corpus, texts, design.task.labels);
  design.task.groups = join(texts, named_groups(design.corpus));
  check_class_sizes(design, notes_of_the_reader);
  deal_into_folds(design, most_folds, seed);
  return design;
}

}  // namespace wortkern
