#include "wortkern/words/word_model.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "wortkern/base/model_file.hpp"

namespace wortkern {
namespace {

constexpr ModelKind kKind{"word model", 1};

}  // namespace

WordModel::WordModel(WordRecipe recipe, std::vector<WordEntry> entries, std::uint64_t seed, BinaryReader* stored)
    : recipe_(std::move(recipe)),
      entries_(std::move(entries)),
      learner_(make_learner(recipe_, {entries_, seed, stored})) {}

bool WordModel::is_saved_in(const std::filesystem::path& path) { return is_model_file(path); }

WordModel WordModel::load(const std::filesystem::path& path) {
  const ModelFile file(path, kKind);
  BinaryReader reader = file.content();
  WordRecipe recipe;
  recipe.load(reader);
  std::vector<WordEntry> entries;
  std::size_t count = 0;
  for (reader.read(count); count > 0; --count) {
    WordEntry& entry = entries.emplace_back();
    reader.read(entry.word, entry.answer, entry.pos);
    reader.require(!entry.word.empty() && entry.word.size() <= 4 * kLongestWord && !entry.answer.empty());
  }
  reader.require(!entries.empty());
  return {std::move(recipe), std::move(entries), 1, &reader};
}

void WordModel::save(const std::filesystem::path& path) const {
  BinaryWriter writer;
  recipe_.save(writer);
  writer.write(entries_.size());
  for (const WordEntry& entry : entries_) writer.write(entry.word, entry.answer, entry.pos);
  learner_->save(writer);
  write_model_file(path, kKind, writer);
}

std::vector<WordAnswer> WordModel::answer(std::span<const WordEntry> words) const {
  using Counted = std::pair<Guess, std::size_t>;
  std::unordered_map<std::string_view, std::vector<Counted>> known;
  for (const WordEntry& entry : entries_) {
    std::vector<Counted>& answers = known[entry.word];
    const Guess guess{entry.answer, recipe_.task == WordTask::kLemma ? entry.pos : ""};
    const auto same = std::ranges::find(answers, guess, &Counted::first);
    ++(same == answers.end() ? answers.emplace_back(guess, 0) : *same).second;
  }
  std::vector<WordAnswer> answers(words.size());
  std::vector<WordEntry> unknown;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto found = known.find(words[i].word);
    answers[i].is_known = found != known.end();
    if (!answers[i].is_known) {
      unknown.push_back({words[i].word});
      continue;
    }
    std::ranges::stable_sort(found->second, std::greater(), &Counted::second);
    for (const auto& [guess, count] : found->second) answers[i].guesses.push_back(guess);
  }
  std::vector<Guesses> guesses = learner_->guess(unknown);
  for (auto next = guesses.begin(); WordAnswer & answer : answers) {
    if (!answer.is_known) answer.guesses = std::move(*next++);
  }
  return answers;
}

}  // namespace wortkern
