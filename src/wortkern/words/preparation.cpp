#include "wortkern/words/preparation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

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

/// A header with names of its own stands out as a class that nothing else has.
void drop_unnamed_header(WordList& list) {
  std::vector<WordEntry>& entries = list.entries;
  if (list.has_header || entries.size() < 10) return;
  std::map<std::string, std::size_t> counts;
  for (const WordEntry& entry : std::span(entries).subspan(1)) ++counts[label_key(entry.answer)];
  const bool are_numbers =
      std::ranges::all_of(counts, [](const auto& pair) { return pair.first.empty() || number_of(pair.first); });
  const bool all_recur =
      std::ranges::all_of(counts, [](const auto& pair) { return pair.second > 1 || pair.first.empty(); });
  const std::string first = label_key(entries.front().answer);
  if (first.empty() || (are_numbers ? number_of(first).has_value() : counts.contains(first) || !all_recur)) return;
  list.notes.push_back(
      fmt::format("Took line {}, {}, for a header.", entries.front().line, in_quotes(entries.front().word)));
  entries.erase(entries.begin());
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
    if (recipe.task == WordTask::kNumber && !number_of(entry.answer)) entry.answer.clear();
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
    const auto number = number_of(entry.answer);
    if (number) numbers.insert(*number);
    others += has_answer(entry) && !number ? 1 : 0;
  }
  return numbers.size() >= kLeastNumbers && 10 * others < list.entries.size();
}

}  // namespace

std::optional<double> number_of(std::string answer) {
  std::ranges::replace(answer, ',', '.');
  return parse_number(answer);
}

WordRecipe prepare_training_list(WordList& list, std::optional<WordTask> named) {
  WordRecipe recipe{.task = named.value_or(has_numbers(list) ? WordTask::kNumber : WordTask::kClass)};
  if (recipe.task == WordTask::kSplit) {
    recipe.mark = find_mark(list.entries);
    if (recipe.mark == 0)
      throw InputError(list.source, 0, "no word is split; mark the cuts as in Laub+hütte or ju-li-a-na");
    if (std::ranges::none_of(list.entries, has_answer)) unmark(list.entries, recipe.mark);
  }
  if (recipe.task <= WordTask::kNumber) drop_unnamed_header(list);
  std::vector<std::size_t> blank;
  for (const WordEntry& entry : list.entries) {
    if (!has_answer(entry)) blank.push_back(entry.line);
  }
  if (!blank.empty())
    list.notes.push_back(
        fmt::format("Left out {} without a class: {}.", counted(blank.size(), "row"), name_lines(blank)));
  check_answers(list, recipe, "Left out");
  std::erase_if(list.entries, [](const WordEntry& entry) { return !has_answer(entry); });
  if (list.entries.empty()) {
    throw InputError(
        list.source, 0,
        "no word has a class to learn from; put it after the word with a tab between, or name its column with --class");
  }
  if (recipe.task == WordTask::kClass) merge_spellings(list, std::vector(list.entries));
  return recipe;
}

void prepare_test_list(WordList& list, const WordRecipe& recipe, std::span<const WordEntry> training) {
  if (recipe.task == WordTask::kSplit && std::ranges::none_of(list.entries, has_answer)) {
    const auto is_marked = [&](const WordEntry& entry) { return find_mark({&entry, 1}) == recipe.mark; };
    if (2 * std::ranges::count_if(list.entries, is_marked) > std::ssize(list.entries))
      unmark(list.entries, recipe.mark);
  }
  if (recipe.task <= WordTask::kNumber) drop_unnamed_header(list);
  check_answers(list, recipe, "Did not score");
  if (recipe.task == WordTask::kClass) merge_spellings(list, training);
}

}  // namespace wortkern
