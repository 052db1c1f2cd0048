#include "wortkern/words/word_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "wortkern/base/wording.hpp"
#include "wortkern/draw/labelled_tree.hpp"
#include "wortkern/formats/json_text.hpp"
#include "wortkern/words/similar_words.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kShownConfusions = 10;

struct Mix {
  std::string right;
  std::string guessed;
  std::size_t count = 0;
  std::string example;
};

/// The most frequent first.
std::vector<Mix> confusions(const WordSummary& summary, WordTask task) {
  const bool has_test = summary.test && score_answers(*summary.test, task).words > 0;
  const Answered& answered = has_test ? *summary.test : summary.held_out;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> places;
  std::vector<Mix> mixes;
  for (std::size_t i = 0; task != WordTask::kNumber && i < answered.words.size(); ++i) {
    const WordEntry& entry = answered.words[i];
    const std::string& guessed = answered.answers[i].guesses.front().answer;
    if (entry.answer.empty() || entry.answer == guessed) continue;
    const auto [place, is_new] = places.try_emplace({entry.answer, guessed}, mixes.size());
    if (is_new) mixes.push_back({entry.answer, guessed, 0, entry.word});
    ++mixes[place->second].count;
  }
  std::ranges::stable_sort(mixes, std::greater(), &Mix::count);
  return mixes;
}

std::string score_text(const WordScore& score, WordTask task) {
  if (task == WordTask::kNumber)
    return fmt::format("off by {:.4g} on average; the mean is off by {:.4g}", score.error, score.baseline);
  std::string text = fmt::format("{} right (95% interval {:.1f}–{})", percent(score.first.accuracy),
                                 100 * score.first.low, percent(score.first.high));
  if (score.any > score.first.accuracy + 0.0005)
    text += fmt::format(", {} with the further answers", percent(score.any));
  return task == WordTask::kClass ? fmt::format("{}; the largest class has {}", text, percent(score.baseline)) : text;
}

nlohmann::ordered_json score_json(const WordScore& score, WordTask task) {
  if (task == WordTask::kNumber)
    return {{"words", score.words}, {"mean_error", score.error}, {"baseline", score.baseline}};
  return {{"words", score.words},
          {"accuracy", score.first.accuracy},
          {"interval", {score.first.low, score.first.high}},
          {"any_answer", score.any}};
}

std::string guess_text(const Guess& guess) {
  return guess.pos.empty() ? guess.answer : fmt::format("{} ({})", guess.answer, guess.pos);
}

}  // namespace

std::string summary_text(const WordModel& model, const WordSummary& summary) {
  const WordTask task = model.recipe().task;
  std::string text =
      fmt::format("Learned from {}: {}.\n", counted(model.entries().size(), "word"), model.recipe().description());
  if (const WordScore score = score_answers(summary.held_out, task); score.words > 0) {
    text += fmt::format("Cross-validation, {} in {} folds: {}.\n", counted(score.words, "word"),
                        summary.folds < summary.of_folds ? fmt::format("{} of {}", summary.folds, summary.of_folds)
                                                         : std::to_string(summary.folds),
                        score_text(score, task));
  }
  if (summary.test) {
    const WordScore score = score_answers(*summary.test, task);
    const auto known = std::ranges::count_if(summary.test->answers, &WordAnswer::is_known);
    text += fmt::format("Answered {}, {} of them known.\n", counted(summary.test->words.size(), "word"),
                        with_commas(known));
    if (score.words > 0) text += fmt::format("Test, {}: {}.\n", counted(score.words, "word"), score_text(score, task));
  }
  std::vector<Mix> mixes = confusions(summary, task);
  mixes.resize(std::min(mixes.size(), kShownConfusions));
  if (!mixes.empty()) text += task == WordTask::kClass ? "\nConfusions:\n" : "\nSome errors:\n";
  for (const Mix& mix : mixes) {
    text +=
        printable(task == WordTask::kClass ? fmt::format("{:>8}  {} taken for {}, such as {}", with_commas(mix.count),
                                                         mix.right, mix.guessed, mix.example)
                                           : fmt::format("  {}: {}, not {}", mix.example, mix.right, mix.guessed)) +
        '\n';
  }
  text += "\nHow much each feature tells on its own (gain ratio):\n";
  for (const auto& [name, weight] : feature_weights(model.recipe(), model.entries()))
    text += fmt::format("{:8.3f}  {}\n", weight, name);
  if (!summary.curve.empty()) text += "\nLearning curve:\n";
  for (const auto& [words, score] : summary.curve)
    text += fmt::format("{:>8} words: {}\n", with_commas(words), score_text(score, task));
  return text;
}

std::string summary_json(const WordModel& model, const WordSummary& summary) {
  const WordTask task = model.recipe().task;
  nlohmann::ordered_json root{
      {"task", task_name(task)}, {"words", model.entries().size()}, {"learner", model.recipe().description()}};
  if (const WordScore score = score_answers(summary.held_out, task); score.words > 0)
    root["cross_validation"] = score_json(score, task);
  if (const WordScore score = summary.test ? score_answers(*summary.test, task) : WordScore(); score.words > 0) {
    root["test"] = score_json(score, task);
  }
  for (const Mix& mix : confusions(summary, task)) {
    root["confusions"].push_back(
        {{"class", mix.right}, {"predicted", mix.guessed}, {"count", mix.count}, {"example", mix.example}});
  }
  for (const auto& [name, weight] : feature_weights(model.recipe(), model.entries()))
    root["feature_weights"][name] = weight;
  for (const auto& [words, score] : summary.curve)
    root["learning_curve"].emplace_back(score_json(score, task))["training_words"] = words;
  return json_text(root);
}

ResultTable answers_table(const WordModel& model, const Answered& answered, std::size_t nearest) {
  const bool has_classes =
      std::ranges::any_of(answered.words, [](const WordEntry& entry) { return !entry.answer.empty(); });
  const bool has_pos = model.recipe().task == WordTask::kLemma;
  const auto row = [&](std::vector<std::string> cells) {
    if (nearest == 0) cells.pop_back();
    if (!has_pos) cells.erase(cells.begin() + 3);
    if (!has_classes) cells.erase(cells.begin() + 1);
    return cells;
  };
  const auto neighbours = nearest_words(model.recipe(), model.entries(), answered.words, nearest);
  ResultTable table;
  for (const std::string& name : row({"word", "class", "predicted", "pos", "also", "known", "nearest"}))
    table.columns.push_back({name, name == "predicted" && model.recipe().task == WordTask::kNumber});
  for (std::size_t i = 0; i < answered.words.size(); ++i) {
    const Guesses& guesses = answered.answers[i].guesses;
    std::string also;
    for (const Guess& guess : std::span(guesses).subspan(1)) also += (also.empty() ? "" : " | ") + guess_text(guess);
    std::string near;
    for (const std::size_t other : neighbours[i]) {
      near += fmt::format("{}{} ({})", near.empty() ? "" : " | ", model.entries()[other].word,
                          model.entries()[other].answer);
    }
    table.rows.push_back(row({answered.words[i].word, answered.words[i].answer, guesses.front().answer,
                              guesses.front().pos, also, answered.answers[i].is_known ? "yes" : "no", near}));
  }
  return table;
}

}  // namespace wortkern
