#include "wortkern/study/study.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "cli/common.hpp"
#include "cli/embedding.hpp"
#include "cli/protection.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/classify/setting.hpp"
#include "wortkern/corpus/classes.hpp"
#include "wortkern/study/report/report.hpp"
#include "wortkern/study/report/write_study.hpp"
#include "wortkern/study/split_study.hpp"

namespace wortkern {
namespace {

void add_study_options(Arguments& arguments, StudyOptions& options) {
  const auto add_layers = [&](const std::string& list) {
    for (const std::string& name : split_list(list)) {
      if (name == kSumRow) {
        options.sum = Sum::kOfNamedLayers;
      } else if (std::ranges::count(options.layers, parse_layer(name)) == 0) {
        options.layers.push_back(parse_layer(name));
      }
    }
  };
  const auto add_kernels = [&](const std::string& list) {
    std::ranges::copy(split_list(list), std::back_inserter(options.kernels));
  };
  arguments.repeatable("--layers,--layer", "A,B", add_layers,
                       "Such as chars,tokens; with sum, also together (default: all)");
  arguments.repeatable("--kernels,--kernel", "A,B", add_kernels,
                       "Such as bag,tf-idf,spectrum:4 (default: all families)");
  arguments.count("--folds", options.folds, 2, "Default 10");
  arguments.repeatable(
      "--by", "COLUMN", [&](const std::string& column) { options.by.push_back(column); }, "Break accuracy down by it");
  arguments.flag("--brief", options.brief, "Leave out the patterns and checks");
  add_learning_options(arguments, options.learning);
}

void settle_sum(StudyOptions& options) {
  if (options.sum == Sum::kOfNamedLayers && options.layers.size() < 2) {
    throw UsageError("sum goes with the layers to add up, as in --layers chars,pos,sum");
  }
  const bool has_recipe = options.kernels.empty() || std::ranges::count(options.kernels, kContrast) > 0;
  if (options.layers.empty() && has_recipe) options.sum = Sum::kUsual;
  // Beside single layers with other kernels, the sum would get the credit for its recipe.
  if (options.sum != Sum::kNone && !has_recipe) options.kernels.emplace_back(kContrast);
}

/// Which rows are the test texts, where that differs from the training texts.
struct TestSource {
  std::string path;
  std::string sheet;
  std::optional<std::vector<std::string>> where;
};

void add_test_options(Arguments& arguments, TestSource& test) {
  arguments.option("--test", "CORPUS", test.path, "Score the best setting on these texts too");
  arguments.option("--test-sheet", "NAME", test.sheet, "For --test, in place of --sheet");
  const auto add_condition = [&](const std::string& condition) {
    if (!test.where) test.where.emplace();
    if (!condition.empty()) test.where->push_back(condition);
  };
  arguments.repeatable("--test-where", "COLUMN=A", add_condition, "For --test, in place of --where");
}

Corpus read_test(const TestSource& test, const std::string& corpus_path, ReadOptions options) {
  const bool inherits = test.sheet.empty() && !test.where && !(options.sheet.empty() && options.where.empty());
  if (std::error_code ignored; inherits && std::filesystem::equivalent(test.path, corpus_path, ignored)) {
    throw UsageError("--test would read the training rows again; choose its own with --test-sheet or --test-where");
  }
  if (std::error_code ignored; !std::filesystem::equivalent(test.path, corpus_path, ignored)) options.labels.clear();
  if (!test.sheet.empty()) options.sheet = test.sheet;
  if (test.where) options.where = *test.where;
  // Test data may lack the column of groups.
  const std::string group_key = loose_key(std::exchange(options.group_column, ""));
  Corpus corpus = read_input(test.path, options);
  const auto name = std::ranges::find(corpus.metadata_names, group_key, loose_key);
  if (group_key.empty() || name == corpus.metadata_names.end()) return corpus;
  for (Document& document : corpus.documents)
    document.group = label_key(document.metadata[name - corpus.metadata_names.begin()]);
  return corpus;
}

void protect_from_report(const Arguments& arguments, const std::filesystem::path& folder,
                         std::vector<std::string> inputs, const StudyOptions& options) {
  for (const std::string& kernel : options.kernels) {
    if (kernel.starts_with("dictionary:")) inputs.push_back(parse_kernel(kernel).file);
  }
  std::ranges::copy(arguments.side_inputs(), std::back_inserter(inputs));
  for (const auto& file : study_files(folder)) protect_inputs(arguments, file, inputs);
  for (const char* part : {"tables", "figures"}) {
    for (const std::string& input : inputs)
      protect_inputs(arguments, folder / part / std::filesystem::path(input).filename(), {input});
  }
}

}  // namespace

void study_verb(Arguments& arguments) {
  std::string corpus_path;
  TestSource test_source;
  std::string folder;
  StudyOptions options;
  ReadOptions reading{.labelled = true};
  arguments.positional("CORPUS", corpus_path, "A table of texts and labels, or a folder");
  arguments.option("-o,--output", "DIR", folder, "The folder for the report", Arguments::Need::kRequired);
  add_test_options(arguments, test_source);
  add_study_options(arguments, options);
  add_read_options(arguments, reading);
  arguments.parse();
  settle_sum(options);
  options.learning.seed = arguments.seed();
  reading.kept_columns = options.by;
  protect_from_report(arguments, folder, {corpus_path, test_source.path}, options);
  options.learning.matching.encoding = reading.encoding;
  split_sentences_with({options.learning.matching.language, options.learning.matching.model}, reading);

  Corpus corpus = read_aloud(corpus_path, reading);
  const std::size_t notes_shown = corpus.notes.size();
  auto test = test_source.path.empty() ? std::nullopt : std::optional(read_test(test_source, corpus_path, reading));
  if (Embedding* embedding = Embedding::current()) {
    embedding->texts["command"] = arguments.repeatable_command() + " -o repeated";
    embedding->notes.clear();  // the result has them
    embedding->study = std::make_shared<SplitStudy>(std::move(corpus), std::move(test), options);
    return;
  }
  check_study_folder(folder);
  StudyResult result = run_study(std::move(corpus), std::move(test), options);
  result.command = arguments.repeatable_command() + " -o repeated";
  write_study(result, folder);

  for (std::size_t i = notes_shown; i < result.notes.size(); ++i) print_note(result.notes[i]);
  write_file("-", arguments.json() ? results_json(result)
                                   : fmt::format("{}\nReport: {}\n", finding(result), study_files(folder)[0].string()));
}

}  // namespace wortkern
