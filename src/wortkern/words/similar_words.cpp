#include "wortkern/words/similar_words.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "wortkern/base/numbers.hpp"
#include "wortkern/words/instances.hpp"
#include "wortkern/words/preparation.hpp"

namespace wortkern {
namespace {

std::vector<double> numbers_of(std::span<const WordEntry> entries) {
  std::vector<double> numbers(entries.size());
  std::ranges::transform(entries, numbers.begin(),
                         [](const WordEntry& entry) { return parse_number_with_comma(entry.answer).value_or(0); });
  return numbers;
}

/// Weights and MVDM need classes, so numbers are put into bands.
Instances to_instances(const WordRecipe& recipe, std::span<const WordEntry> entries) {
  constexpr std::size_t kBands = 8;
  WordInstances plain = make_instances(recipe, entries);
  if (recipe.task == WordTask::kNumber) {
    const std::vector<double> numbers = numbers_of(entries);
    std::vector<double> sorted = numbers;
    std::ranges::sort(sorted);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      plain.classes[i] =
          std::to_string((std::ranges::upper_bound(sorted, numbers[i]) - sorted.begin() - 1) * kBands / sorted.size());
    }
  }
  Instances instances(plain.feature_names.size());
  std::vector<std::string_view> values;
  for (std::size_t i = 0; i < plain.classes.size(); ++i) {
    values.assign(plain.features[i].begin(), plain.features[i].end());
    instances.add(values, plain.classes[i]);
  }
  return instances;
}

/// Calls `use(i, answer)` for each word in turn. Neighbours can be many, so only some words' are held at a time.
template <class Use>
void ask(const MemoryLearner& learner, Encoding encoding, std::span<const WordEntry> words, AnswerDetail detail,
         const Use& use) {
  constexpr std::size_t kAtOnce = 1024;
  for (std::size_t first = 0; first < words.size(); first += kAtOnce) {
    const auto some = words.subspan(first, std::min(kAtOnce, words.size() - first));
    for (std::size_t i = first;
         const Answer& answer : learner.classify_all(to_instances({.encoding = encoding}, some), detail)) {
      use(i++, answer);
    }
  }
}

std::vector<std::size_t> rows_of(const Answer& answer, std::size_t rings) {
  std::vector<std::size_t> rows;
  for (const NeighbourRing& ring : std::span(answer.rings).first(std::min(rings, answer.rings.size()))) {
    for (const Neighbour& neighbour : ring.neighbours)
      rows.insert(rows.end(), neighbour.rows.begin(), neighbour.rows.end());
  }
  return rows;
}

}  // namespace

SimilarWords::SimilarWords(const WordRecipe& recipe, std::span<const WordEntry> entries)
    : encoding_(recipe.encoding),
      neighbours_(recipe.neighbours),
      numbers_(recipe.task == WordTask::kNumber ? numbers_of(entries) : std::vector<double>()),
      learner_(to_instances(recipe, entries),
               {.metric = recipe.value_difference ? Metric::kValueDifference : Metric::kOverlap,
                .k = recipe.neighbours,
                .decay = recipe.neighbours > 1 ? Decay::kInverseLinear : Decay::kNone}) {}

std::vector<Guesses> SimilarWords::guess(std::span<const WordEntry> words) const {
  std::vector<Guesses> guesses(words.size());
  ask(learner_, encoding_, words, numbers_.empty() ? AnswerDetail::kVotes : AnswerDetail::kNeighbours,
      [&](std::size_t i, const Answer& answer) {
        const std::vector<std::size_t> rows = rows_of(answer, neighbours_);
        double mean = 0;
        for (const std::size_t row : rows) mean += numbers_[row] / static_cast<double>(rows.size());
        guesses[i] = {
            {numbers_.empty() ? std::string(learner_.class_name(answer.label)) : fmt::format("{:.6g}", mean)}};
      });
  return guesses;
}

std::vector<std::vector<std::size_t>> nearest_words(const WordRecipe& recipe, std::span<const WordEntry> entries,
                                                    std::span<const WordEntry> words, std::size_t count) {
  std::vector<std::vector<std::size_t>> nearest(words.size());
  if (count == 0) return nearest;
  // Each split word is a class of its own, which leaves nothing to weigh letters by.
  const bool has_classes = recipe.task != WordTask::kSplit;
  const MemoryLearner learner(
      to_instances({.task = has_classes ? recipe.task : WordTask::kClass, .encoding = recipe.encoding}, entries),
      {.metric = recipe.value_difference ? Metric::kValueDifference : Metric::kOverlap,
       .weighting = has_classes ? FeatureWeighting::kGainRatio : FeatureWeighting::kNone,
       .k = count});
  ask(learner, recipe.encoding, words, AnswerDetail::kNeighbours, [&](std::size_t i, const Answer& answer) {
    const std::vector<std::size_t> rows = rows_of(answer, count);
    nearest[i].assign(rows.begin(), rows.begin() + std::min<std::ptrdiff_t>(std::ssize(rows), count));
  });
  return nearest;
}

std::vector<std::pair<std::string, double>> feature_weights(const WordRecipe& recipe,
                                                            std::span<const WordEntry> entries) {
  // A split word gives an instance for each letter, so some of the words are plenty.
  const std::size_t step = recipe.task == WordTask::kSplit ? entries.size() / 5000 + 1 : 1;
  std::vector<WordEntry> sample;
  for (std::size_t i = 0; i < entries.size(); i += step) sample.push_back(entries[i]);
  Instances instances = to_instances(recipe, sample);
  if (instances.size() == 0) return {};
  const MemoryLearner learner(std::move(instances), {.algorithm = MemoryAlgorithm::kIgTree});
  std::vector<std::pair<std::string, double>> weights;
  for (const std::string& name : make_instances(recipe, {}).feature_names)
    weights.emplace_back(name, learner.weights()[weights.size()]);
  return weights;
}

}  // namespace wortkern
