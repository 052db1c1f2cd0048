#include "wortkern/study/held_out_test.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "wortkern/base/wording.hpp"
#include "wortkern/classify/grouping.hpp"

namespace wortkern {
namespace {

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

StudyTest held_out_test(const StudyDesign& design, CorpusLayers& layers, const Scorer& scorer, const Corpus& test,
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

  EncodedTexts encoded;
  for (const Layer layer : scorer.layers()) encoded.add(layer, layers[layer].encoder(), test);
  const Scores scores = scorer.score(encoded);
  StudyTest result{.source = test.source, .labels = names, .confusion = Confusion(names.size())};
  Hits hits;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    result.confusion.add(labels[i], scores.winner(i));
    result.predictions.push_back({test.documents[i].id, 0, labels[i], scores.winner(i)});
    result.seen_in_training += texts[i] < training_texts ? 1 : 0;
    hits.push_back(labels[i] == scores.winner(i) ? 1 : 0);
  }
  result.estimate = estimate_accuracy(hits, labels, join(texts, named_groups(test)), design.task.seed);
  const auto sizes = set_sizes(design.task.labels);
  const auto majority = std::ranges::max_element(sizes) - sizes.begin();
  result.majority_baseline =
      static_cast<double>(std::ranges::count(labels, majority)) / static_cast<double>(labels.size());
  return result;
}

}  // namespace wortkern
