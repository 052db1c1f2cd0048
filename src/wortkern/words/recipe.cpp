#include "wortkern/words/recipe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "wortkern/base/error.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/language.hpp"
#include "wortkern/words/lemma_ranker.hpp"
#include "wortkern/words/similar_words.hpp"
#include "wortkern/words/splitter.hpp"
#include "wortkern/words/word_svm.hpp"

namespace wortkern {
namespace {

constexpr auto kTaskNames = std::to_array<std::string_view>({"class", "number", "lemma", "split"});

}  // namespace

WordTask parse_word_task(std::string_view name) {
  const auto* found = std::ranges::find(kTaskNames, name);
  if (found == kTaskNames.end())
    throw UsageError(fmt::format("--task takes class, number, lemma or split, not '{}'", name));
  return static_cast<WordTask>(found - kTaskNames.begin());
}

std::string_view task_name(WordTask task) { return kTaskNames[static_cast<std::size_t>(task)]; }

std::string WordRecipe::description() const {
  if (task == WordTask::kLemma) return "spelling changes, ranked by a log-linear model";
  if (task == WordTask::kSplit) {
    std::vector<std::string> sources{"the letters around each cut", "the parts of the other words"};
    if (!known_words.empty()) sources.push_back(counted(known_words.size(), "known word"));
    if (!language.empty()) sources.push_back("the built-in words of " + language_name(language));
    return "a conditional random field on " + listed(sources);
  }
  if (uses_svm) return "an SVM on substrings";
  return fmt::format("memory-based, with --letters {}, {} and k = {}", to_string(encoding),
                     value_difference ? "MVDM" : "overlap", neighbours);
}

void WordRecipe::save(BinaryWriter& writer) const {
  writer.write(std::string(task_name(task)), std::uint8_t{uses_svm}, to_string(encoding),
               std::uint8_t{value_difference}, neighbours, mark, known_words, language);
}

void WordRecipe::load(BinaryReader& reader) {
  std::string task_text;
  std::string encoding_text;
  std::uint8_t svm = 0;
  std::uint8_t mvdm = 0;
  reader.read(task_text, svm, encoding_text, mvdm, neighbours, mark, known_words, language);
  reader.require(neighbours >= 1 && neighbours <= 1000 && mark <= 0x10FFFF);
  task = parse_word_task(task_text);
  encoding = parse_encoding(encoding_text);
  uses_svm = svm != 0;
  value_difference = mvdm != 0;
}

std::unique_ptr<WordLearner> make_learner(const WordRecipe& recipe, const WordSource& source) {
  if (recipe.task == WordTask::kLemma) return make_lemma_ranker(source);
  if (recipe.task == WordTask::kSplit) {
    return make_splitter(source, recipe.mark, std::make_shared<KnownWords>(recipe.known_words, recipe.language));
  }
  const auto differs = [&](const WordEntry& entry) { return entry.answer != source.entries.front().answer; };
  return recipe.uses_svm && std::ranges::any_of(source.entries, differs)
             ? make_word_svm(source)
             : std::make_unique<SimilarWords>(recipe, source.entries);
}

}  // namespace wortkern
