#include "wortkern/study/held_out_test.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "wortkern/base/wording.hpp"
#include "wortkern/kernels/layer_kernels.hpp"
#include "wortkern/learn/svm.hpp"

namespace wortkern {
namespace {

Predictions predict(const StudyDesign& design, const Setting& setting, const Corpus& test) {
  LayerKernels layer({&design.corpus, &test}, setting.layer, setting.matching);
  const Range training{0, design.labels.size()};
  const Range testing{training.end, training.end + test.documents.size()};
  const Gram<float> gram = layer.gram<float>(setting.kernel, GramRequest::square(training));
  const Gram<float> against = layer.gram<float>(setting.kernel, {training, testing, training});
  return train_and_predict({gram.values, design.labels, setting.class_weights}, setting.cost, against.values);
}

/// `texts` numbers the test texts, and the training texts have the numbers below `training_texts`.
void note_overlap(const Corpus& training, const Corpus& test, const Partition& texts, std::size_t training_texts,
                  std::vector<std::string>& notes) {
  SymbolTable groups;
  for (const Document& document : training.documents) groups.intern(label_key(document.group));
  const std::size_t training_groups = groups.size();
  std::vector<std::size_t> seen;
  std::size_t in_seen_groups = 0;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (texts[i] < training_texts) seen.push_back(i);
    const Symbol group = groups.intern(label_key(test.documents[i].group));
    if (group != 0 && group < training_groups) ++in_seen_groups;
  }
  if (!seen.empty()) {
    notes.push_back(fmt::format("The training data also has {}, which flatters the test accuracy: {}.",
                                counted(seen.size(), "test text"), name_documents(test, seen)));
  }
  if (in_seen_groups > 0) {
    notes.push_back(fmt::format("The training data also has the group of {}, which may flatter the test accuracy.",
                                counted(in_seen_groups, "test text")));
  }
}

}  // namespace

StudyTest held_out_test(const StudyDesign& design, const Setting& setting, const Corpus& test, std::uint64_t seed,
                        std::vector<std::string>& notes) {
  Classes classes = design.classes;
  const auto labels = classes.number(test);
  const auto& names = classes.names();
  for (const std::string& note : test.notes) notes.push_back("Test data: " + note);
  if (const auto known = static_cast<std::ptrdiff_t>(design.classes.names().size()); std::ssize(names) > known) {
    notes.push_back(fmt::format("Only the test data has the labels {}; their texts count as wrong.",
                                listed({names.begin() + known, names.end()})));
  }
  std::set<std::string> merged;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const std::string& label = test.documents[i].label;
    if (label != names[labels[i]]) merged.insert(fmt::format("'{}' as '{}'", label, names[labels[i]]));
  }
  if (!merged.empty())
    notes.push_back(fmt::format("Test data: Read the labels {}.", listed({merged.begin(), merged.end()})));
  SymbolTable known_texts;
  equal_texts(design.corpus, known_texts);
  const std::size_t training_texts = known_texts.size();
  const Partition texts = equal_texts(test, known_texts);
  note_overlap(design.corpus, test, texts, training_texts, notes);

  const Predictions predicted = predict(design, setting, test);
  StudyTest result{.source = test.source, .labels = names, .confusion = Confusion(names.size())};
  Hits hits;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    result.confusion.add(labels[i], predicted[i]);
    result.predictions.push_back({test.documents[i].id, 0, labels[i], predicted[i]});
    result.seen_in_training += texts[i] < training_texts ? 1 : 0;
    hits.push_back(labels[i] == predicted[i] ? 1 : 0);
  }
  result.estimate = estimate_accuracy(hits, labels, join(texts, named_groups(test)), seed);
  const auto sizes = set_sizes(design.labels);
  const auto majority = std::ranges::max_element(sizes) - sizes.begin();
  result.majority_baseline =
      static_cast<double>(std::ranges::count(labels, majority)) / static_cast<double>(labels.size());
  return result;
}

}  // namespace wortkern
