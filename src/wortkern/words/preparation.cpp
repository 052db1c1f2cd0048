#include "wortkern/words/preparation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/classes.hpp"
#include "wortkern/formats/table.hpp"
#include "wortkern/words/cuts.hpp"

namespace wortkern {
namespace {

/// Fewer different numbers are taken for the names of classes.
constexpr std::size_t kLeastNumbers = 8;

bool has_answer(const WordEntry& entry) { return !entry.answer.empty(); }

/// Above numbers, a header with names of its own cannot be anything else.
void drop_unnamed_header(WordList& list) {
  const WordEntry& first = list.entries.front();
  if (list.has_header || list.entries.size() < 2 || !has_answer(first) || parse_number_with_comma(first.answer)) return;
  list.notes.push_back(fmt::format("Took line {}, {}, for a header.", first.line, in_quotes(first.word)));
  list.entries.erase(list.entries.begin());
}

/// What may have gone wrong, where the list allows more than one reading.
void note_oddities(WordList& list, WordTask task) {
  constexpr std::size_t kLeastToTell = 10;
  std::map<std::string_view, std::size_t> counts;
  for (const WordEntry& entry : list.entries) ++counts[entry.answer];
  const std::size_t size = list.entries.size();
  if (size < kLeastToTell) return;
  const WordEntry& first = list.entries.front();
  if (task == WordTask::kClass && 4 * counts.size() > size) {
    list.notes.emplace_back(
        "Most classes have hardly any words. Is the word in the first column, or is this --task lemma or split?");
  } else if (task == WordTask::kClass && !list.has_header && counts[first.answer] == 1) {
    list.notes.push_back(fmt::format("Line {}, {}, is read as a word. If it is a header, name its column with --word.",
                                     first.line, in_quotes(first.word)));
  } else if (task == WordTask::kLemma && counts.size() < kLeastToTell && size > 5 * counts.size()) {
    list.notes.emplace_back(
        "There are hardly any different lemmas. The columns are form, lemma and then part of speech.");
  }
}

void refuse_thousands(const WordList& list) {
  std::vector<std::string_view> answers;
  for (const WordEntry& entry : list.entries) answers.emplace_back(entry.answer);
  if (const std::size_t i = find_doubtful_comma(answers); i < answers.size())
    throw InputError(list.source, list.entries[i].line, fmt::format("{} {}", answers[i], kDoubtfulComma));
}

/// Each class gets the spelling that comes first in `training`.
void merge_spellings(WordList& list, std::span<const WordEntry> training) {
  std::unordered_map<std::string, std::string> spellings;
  std::set<std::string_view> seen;
  for (const WordEntry& entry : training) {
    if (seen.insert(entry.answer).second) spellings.try_emplace(label_key(entry.answer), entry.answer);
  }
  std::set<std::string> merged;
  for (WordEntry& entry : list.entries) {
    const auto usual = spellings.find(label_key(entry.answer));
    if (usual == spellings.end() || usual->second == entry.answer) continue;
    merged.insert(fmt::format("'{}' as '{}'", entry.answer, usual->second));
    entry.answer = usual->second;
  }
  if (!merged.empty())
    list.notes.push_back(fmt::format("Read the classes {}.", listed({merged.begin(), merged.end()})));
}

/// Writes splits one way, and clears the answers that do not suit the task.
void check_answers(WordList& list, const WordRecipe& recipe, std::string_view fate) {
  std::vector<std::size_t> lines;
  for (WordEntry& entry : list.entries) {
    if (!has_answer(entry)) continue;
    if (recipe.task == WordTask::kNumber && !parse_number_with_comma(entry.answer)) entry.answer.clear();
    if (recipe.task == WordTask::kSplit) {
      const auto cuts = cuts_of(entry.word, entry.answer, recipe.mark);
      entry.answer = cuts ? with_marks(entry.word, *cuts, recipe.mark) : "";
    }
    if (!has_answer(entry)) lines.push_back(entry.line);
  }
  if (lines.empty()) return;
  list.notes.push_back(fmt::format(
      "{} {} whose {}: {}.", fate, counted(lines.size(), "row"),
      recipe.task == WordTask::kSplit ? "parts do not join up to the word" : "class is no number", name_lines(lines)));
}

/// A few values such as "NA" do not make a scale into classes.
bool has_numbers(const WordList& list) {
  std::set<double> numbers;
  std::size_t others = 0;
  for (const WordEntry& entry : list.entries) {
    const auto number = parse_number_with_comma(entry.answer);
    if (number) numbers.insert(*number);
    others += has_answer(entry) && !number ? 1 : 0;
  }
  return numbers.size() >= kLeastNumbers && 10 * others < list.entries.size();
}

}  // namespace

WordRecipe prepare_training_list(WordList& list, std::optional<WordTask> named) {
  WordRecipe recipe{.task = named.value_or(has_numbers(list) ? WordTask::kNumber : WordTask::kClass)};
  if (recipe.task == WordTask::kSplit) {
    recipe.mark = find_mark(list.entries);
    if (recipe.mark == 0)
      throw InputError(list.source, 0, "no word is split; mark the cuts as in Laub+hütte or ju-li-a-na");
    if (std::ranges::none_of(list.entries, has_answer)) unmark(list.entries, recipe.mark);
  }
  if (recipe.task == WordTask::kNumber) {
    drop_unnamed_header(list);
    refuse_thousands(list);
  }
  if (std::ranges::none_of(list.entries, has_answer)) {
    throw InputError(
        list.source, 0,
        "no word has a class; put it after the word with a tab between or, for marked words, add --task split");
  }
  std::vector<std::size_t> blank;
  for (const WordEntry& entry : list.entries) {
    if (!has_answer(entry)) blank.push_back(entry.line);
  }
  if (!blank.empty())
    list.notes.push_back(
        fmt::format("Left out {} without a class: {}.", counted(blank.size(), "row"), name_lines(blank)));
  check_answers(list, recipe, "Left out");
  std::erase_if(list.entries, [](const WordEntry& entry) { return !has_answer(entry); });
  if (list.entries.empty()) throw InputError(list.source, 0, "no row is left to learn from. " + list.notes.back());
  if (recipe.task == WordTask::kClass) merge_spellings(list, std::vector(list.entries));
  note_oddities(list, recipe.task);
  return recipe;
}

void prepare_test_list(WordList& list, const WordRecipe& recipe, std::span<const WordEntry> training) {
  if (recipe.task == WordTask::kSplit && std::ranges::none_of(list.entries, has_answer)) {
    const auto is_marked = [&](const WordEntry& entry) { return find_mark({&entry, 1}) == recipe.mark; };
    const auto marked = std::ranges::count_if(list.entries, is_marked);
    if (marked > 0) unmark(list.entries, recipe.mark);
    // Among few marked words, one without a mark is a question.
    for (WordEntry& entry : list.entries) {
      if (2 * marked <= std::ssize(list.entries) && entry.answer == entry.word) entry.answer.clear();
    }
  }
  if (recipe.task == WordTask::kNumber) drop_unnamed_header(list);
  if (recipe.task == WordTask::kClass && list.is_split_at_spaces && !list.has_header) {
    std::set<std::string> classes;
    for (const WordEntry& entry : training) classes.insert(label_key(entry.answer));
    // "Anna Lena" is one name, as no class is called Lena.
    const bool has_classes = std::ranges::any_of(
        list.entries, [&](const WordEntry& entry) { return classes.contains(label_key(entry.answer)); });
    for (WordEntry& entry : list.entries) {
      for (std::string* part : {&entry.answer, &entry.pos}) {
        if (!has_classes && !part->empty()) entry.word += ' ' + std::exchange(*part, "");
      }
    }
  }
  check_answers(list, recipe, "Did not score");
  if (recipe.task == WordTask::kClass) merge_spellings(list, training);
}

}  // namespace wortkern
