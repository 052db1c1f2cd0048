#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "cli/common.hpp"
#include "cli/output_choice.hpp"
#include "cli/protection.hpp"
#include "cli/verbs.hpp"
#include "wortkern/annotate/model.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/memory_need.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/classify/labelled_texts.hpp"
#include "wortkern/corpus/language.hpp"
#include "wortkern/formats/json_text.hpp"
#include "wortkern/words/instances.hpp"
#include "wortkern/words/known_words.hpp"
#include "wortkern/words/preparation.hpp"
#include "wortkern/words/word_report.hpp"

namespace wortkern {
namespace {

struct WordsOptions {
  std::string training;
  std::string test;
  OutputChoice output{.path = ""};
  std::string save;
  std::string instances;
  std::string test_instances;
  std::string known;
  std::optional<std::string> language;
  std::optional<WordTask> task;
  RecipeLimits limits;
  WordColumns columns;
  ReadOptions reading;
  std::string test_sheet;
  std::size_t folds = 10;
  std::size_t nearest = 0;
  std::size_t sample = 0;
  std::size_t memory = LearningOptions().memory;
  bool curve = false;
};

void add_words_options(Arguments& arguments, WordsOptions& options) {
  arguments.positional("TRAIN", options.training, "Words with their classes, or a saved model");
  arguments.positional("TEST", options.test, "Words to test on or, without classes, to classify",
                       Arguments::Need::kOptional);
  options.output.add_options(arguments);
  arguments.option("--test", "FILE", options.test, "The same as TEST");
  arguments.repeatable(
      "--task", "TASK", [&](const std::string& name) { options.task = parse_word_task(name); },
      "class or number (default: as the list looks), lemma, split");
  arguments.option("--save", "MODEL", options.save, "Save the model, to give in place of TRAIN");
  arguments.count("--nearest", options.nearest, 1, "Show so many known words near each answer");
  arguments.flag("--curve", options.curve, "Add a learning curve");
  arguments.option("--instances", "FILE", options.instances, "Write TRAIN as a file for TiMBL");
  arguments.option("--test-instances", "FILE", options.test_instances, "The same for TEST");
  arguments.heading("Learning");
  arguments.repeatable(
      "--letters", "HOW", [&](const std::string& text) { options.limits.encoding = parse_encoding(text); },
      "left, right, interlaced or affixes, as in right:5 (default: chosen)");
  const auto read_learner = [&](const std::string& name) {
    if (name != "memory" && name != "svm")
      throw UsageError(fmt::format("--learner takes memory or svm, not '{}'", name));
    options.limits.uses_svm = name == "svm";
  };
  arguments.repeatable("--learner", "NAME", read_learner, "memory or svm (default: chosen)");
  arguments.count("--folds", options.folds, 2, "Default 10");
  add_size_options(arguments, options.sample, options.memory);
  arguments.input("--known", "FILE", options.known, "For split: words that may be parts");
  arguments.repeatable(
      "--lang", "CODE", [&](const std::string& code) { options.language = code == "none" ? "" : parse_language(code); },
      "For split: de or en for built-in known words, or none (default: guessed)");
  arguments.heading("Input");
  arguments.option("--word,--text", "COLUMN", options.columns.word, "The column of words (default: word)");
  arguments.option("--class,--label", "COLUMN", options.columns.answer, "The column of classes (default: class)");
  add_file_options(arguments, options.reading);
  arguments.option("--test-sheet", "NAME", options.test_sheet, "For TEST, in place of --sheet");
}

WordList read_list(const WordsOptions& options, bool is_test) {
  WordColumns columns = options.columns;
  columns.encoding = options.reading.encoding;
  columns.must_exist = !is_test;
  columns.format = options.reading.format;
  columns.sheet = is_test && !options.test_sheet.empty() ? options.test_sheet : options.reading.sheet;
  return read_word_list(is_test ? options.test : options.training, columns);
}

void fit_into_memory(WordList& list, const WordsOptions& options, std::uint64_t seed) {
  constexpr std::size_t kLeastBytesPerWord = 500;
  if (const std::size_t total = list.entries.size(); options.sample > 0 && options.sample < total) {
    std::vector<WordEntry> kept;
    for (const std::size_t i : stratified_sample(std::vector<std::uint32_t>(total), options.sample, seed))
      kept.push_back(std::move(list.entries[i]));
    list.entries = std::move(kept);
    list.notes.push_back(
        fmt::format("Took a random sample of {} of the {}.", with_commas(options.sample), counted(total, "word")));
  }
  require_memory(list.source, "learning from " + counted(list.entries.size(), "word"),
                 kLeastBytesPerWord * list.entries.size(), options.memory);
}

WordModel learn(const WordsOptions& options, std::uint64_t seed, WordSummary& summary) {
  WordList list = read_list(options, false);
  WordRecipe recipe = prepare_training_list(list, options.task);
  fit_into_memory(list, options, seed);
  print_notes(list.source, list.notes);
  if (recipe.task == WordTask::kSplit) {
    recipe.language = options.language ? *options.language : likeliest_language(list.entries);
    if (!AnnotationModel::is_built_in(recipe.language)) recipe.language.clear();
    if (!options.known.empty()) {
      for (const WordEntry& entry : read_word_list(options.known, {.encoding = options.reading.encoding}).entries) {
        recipe.known_words.push_back(entry.word);
      }
    }
  }
  recipe.encoding = options.limits.encoding.value_or(recipe.encoding);
  const WordFolds folds(list.entries, recipe.task, options.folds, seed);
  recipe = choose_recipe(recipe, options.limits, list.entries, folds);
  if (folds.count() >= 2) {
    // Lemmas and splits take seconds to learn, so a long list holds out only some folds.
    summary.of_folds = folds.count();
    summary.folds = recipe.task > WordTask::kNumber ? folds.needed_for(4000) : folds.count();
    if (options.test.empty() || recipe.task <= WordTask::kNumber)
      summary.held_out = folds.validate(recipe, summary.folds);
    for (double share = 1.0 / 16; options.curve && share <= 1; share *= 2) {
      const std::size_t words = list.entries.size() - list.entries.size() / folds.count();
      summary.curve.emplace_back(share * static_cast<double>(words),
                                 score_answers(folds.validate(recipe, summary.folds, share), recipe.task));
    }
  }
  return {std::move(recipe), std::move(list.entries), seed};
}

void check_options(const Arguments& arguments, const WordsOptions& options, bool is_saved) {
  const std::vector<std::string> outputs{options.output.path, options.save, options.instances, options.test_instances};
  for (const std::string& output : outputs) {
    protect_inputs(arguments, output, {options.training, options.test});
    if (!output.empty() && std::ranges::count(outputs, output) > 1)
      throw UsageError(fmt::format("two options would write to {}", output));
  }
  if (options.test.empty() && (is_saved || options.nearest > 0 || !options.test_instances.empty())) {
    throw UsageError("name the words to classify after TRAIN");
  }
  if (is_saved && (options.curve || options.limits.encoding || options.limits.uses_svm || !options.known.empty() ||
                   options.sample > 0 || options.language)) {
    throw UsageError("a saved model has learned already; for these options, give the list of words");
  }
  if (!is_saved && options.task != WordTask::kSplit && !options.known.empty())
    throw UsageError("--known goes with --task split");
  if (options.task > WordTask::kNumber && options.limits.uses_svm)
    throw UsageError("lemmas and splits have learners of their own; leave out --learner");
  if (options.limits.encoding && options.limits.uses_svm == true)
    throw UsageError("--letters goes with --learner memory");
  if (options.language && options.task != WordTask::kSplit) throw UsageError("--lang goes with --task split");
}

}  // namespace

void words_verb(Arguments& arguments) {
  WordsOptions options;
  add_words_options(arguments, options);
  arguments.parse();
  const bool is_saved = WordModel::is_saved_in(options.training);
  check_options(arguments, options, is_saved);
  const TableFormat format = table_format(options.output.format(arguments));
  require_model_file(options.save);
  auto test = options.test.empty() ? std::nullopt : std::optional(read_list(options, true));

  WordSummary summary;
  const WordModel model = is_saved ? WordModel::load(options.training) : learn(options, arguments.seed(), summary);
  if (options.task && options.task != model.recipe().task) {
    throw UsageError(fmt::format("this model is for --task {}", task_name(model.recipe().task)));
  }
  if (!options.save.empty()) model.save(options.save);
  if (!options.instances.empty())
    write_file(options.instances, timbl_file(make_instances(model.recipe(), model.entries())));
  if (test) {
    prepare_test_list(*test, model.recipe(), model.entries());
    print_notes(test->source, test->notes);
    summary.test = {test->entries, model.answer(test->entries)};
    if (!options.test_instances.empty())
      write_file(options.test_instances, timbl_file(make_instances(model.recipe(), test->entries)));
  }

  std::string& output = options.output.path;
  if (output.empty() && test && arguments.json() && format == TableFormat::kJson) {
    auto json = nlohmann::ordered_json::parse(summary_json(model, summary));
    json["answers"] = to_json(answers_table(model, *summary.test, options.nearest));
    return write_file("-", json_text(json));
  }
  if (output.empty() && test) output = "-";
  if (!output.empty()) {
    write_table(answers_table(model, test ? *summary.test : summary.held_out, options.nearest), output, format);
  }
  const std::string text = arguments.json() ? summary_json(model, summary) : summary_text(model, summary);
  output == "-" ? fmt::print(stderr, "{}", text) : write_file("-", text);
}

}  // namespace wortkern
