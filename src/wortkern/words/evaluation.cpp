#include "wortkern/words/evaluation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/progress.hpp"
#include "wortkern/base/random.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/classify/grouping.hpp"
#include "wortkern/metrics/folds.hpp"
#include "wortkern/words/preparation.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kWordsToChooseBy = 3000;
constexpr std::size_t kMostSvmClasses = 64;

Partition numbered(std::span<const WordEntry> entries, std::string WordEntry::*field) {
  SymbolTable symbols;
  Partition sets;
  for (const WordEntry& entry : entries) sets.push_back(symbols.intern(entry.*field) - 1);
  return sets;
}

std::vector<WordRecipe> candidates(WordRecipe recipe, const RecipeLimits& limits, std::size_t classes) {
  std::vector<WordRecipe> recipes;
  const bool has_classes = recipe.task == WordTask::kClass;
  if (limits.uses_svm != true) {
    std::vector<Encoding> encodings;
    for (const char* name : {"right", "interlaced", "left", "affixes"}) encodings.push_back(parse_encoding(name));
    for (const Encoding encoding : limits.encoding ? std::vector{*limits.encoding} : encodings) {
      for (const auto& [mvdm, k] : {std::pair{false, 1}, {false, 5}, {true, has_classes ? 7 : 15}}) {
        recipe.encoding = encoding;
        recipe.value_difference = mvdm;
        recipe.neighbours = k;
        recipes.push_back(recipe);
      }
    }
  }
  if (limits.uses_svm.value_or(has_classes && !limits.encoding && classes >= 2 && classes <= kMostSvmClasses)) {
    if (!has_classes)
      throw UsageError("--learner svm goes with classes, not numbers; --task class takes numbers for classes");
    recipe.encoding = limits.encoding.value_or(Encoding());
    recipe.uses_svm = true;
    recipes.push_back(recipe);
  }
  return recipes;
}

}  // namespace

WordScore score_answers(const Answered& answered, WordTask task) {
  WordScore score;
  Hits hits;
  std::map<std::string_view, double> class_sizes;
  std::vector<double> numbers;
  for (std::size_t i = 0; i < answered.words.size(); ++i) {
    const std::string& right = answered.words[i].answer;
    const Guesses& guesses = answered.answers[i].guesses;
    if (right.empty()) continue;
    hits.push_back(guesses.front().answer == right ? 1 : 0);
    score.any += std::ranges::count(guesses, right, &Guess::answer) > 0 ? 1 : 0;
    if (task == WordTask::kClass) score.baseline = std::max(score.baseline, ++class_sizes[right]);
    if (task != WordTask::kNumber) continue;
    score.error += std::abs(numbers.emplace_back(parse_number_with_comma(right).value_or(0)) -
                            parse_number_with_comma(guesses.front().answer).value_or(0));
  }
  score.words = hits.size();
  if (hits.empty()) return score;
  const auto size = static_cast<double>(hits.size());
  const double mean = std::accumulate(numbers.begin(), numbers.end(), 0.0) / size;
  for (const double number : numbers) score.baseline += std::abs(number - mean);
  for (double* sum : {&score.any, &score.error, &score.baseline}) *sum /= size;
  Partition each(hits.size());
  std::iota(each.begin(), each.end(), 0);
  score.first = estimate_accuracy(hits, Partition(hits.size()), each, 1);
  return score;
}

WordFolds::WordFolds(std::span<const WordEntry> entries, WordTask task, std::size_t folds, std::uint64_t seed)
    : entries_(entries), seed_(seed) {
  const Partition words = numbered(entries, &WordEntry::word);
  const Partition answers = numbered(entries, &WordEntry::answer);
  const Partition groups = task == WordTask::kLemma ? join(words, answers) : words;
  count_ = std::min(folds, set_sizes(groups).size());
  const bool has_few_classes = task == WordTask::kClass && set_sizes(answers).size() <= 1000;
  // Folds are dealt from the largest group down, so each gets its share of all sizes.
  folds_ = stratified_folds(has_few_classes ? answers : Partition(entries.size()), groups, count_, seed);
}

std::size_t WordFolds::needed_for(std::size_t words) const {
  return std::min(count_, words * count_ / entries_.size() + 1);
}

Answered WordFolds::validate(const WordRecipe& recipe, std::size_t folds, double share) const {
  std::vector<std::optional<WordAnswer>> answers(entries_.size());
  parallel_for_at_most(4, folds, [&](std::size_t fold) {
    std::vector<WordEntry> training;
    std::vector<WordEntry> held_out;
    for (std::size_t i = 0; i < entries_.size(); ++i) (folds_[i] == fold ? held_out : training).push_back(entries_[i]);
    if (share < 1) {
      Random(seed_).shuffle(training);
      training.resize(static_cast<std::size_t>(std::ceil(share * static_cast<double>(training.size()))));
    }
    std::vector<WordAnswer> own = WordModel(recipe, std::move(training), seed_).answer(held_out);
    for (std::size_t i = 0, next = 0; i < entries_.size(); ++i) {
      if (folds_[i] == fold) answers[i] = std::move(own[next++]);
    }
  });
  Answered answered;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    if (!answers[i]) continue;
    answered.words.push_back(entries_[i]);
    answered.answers.push_back(std::move(*answers[i]));
  }
  return answered;
}

WordRecipe choose_recipe(const WordRecipe& start, const RecipeLimits& limits, std::span<const WordEntry> entries,
                         const WordFolds& folds) {
  if (start.task > WordTask::kNumber) return start;
  const std::vector<WordRecipe> recipes =
      candidates(start, limits, set_sizes(numbered(entries, &WordEntry::answer)).size());
  if (recipes.size() == 1 || folds.count() < 2) return recipes.front();
  std::vector<double> losses(recipes.size());
  Progress progress("words", recipes.size());
  parallel_for(recipes.size(), [&](std::size_t i) {
    const WordScore score = score_answers(folds.validate(recipes[i], folds.needed_for(kWordsToChooseBy)), start.task);
    losses[i] = start.task == WordTask::kNumber ? score.error : 1 - score.first.accuracy;
    progress.advance();
  });
  return recipes[std::ranges::min_element(losses) - losses.begin()];
}

}  // namespace wortkern
