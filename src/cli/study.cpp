#include "wortkern/study/study.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

#include "cli/common.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/study/report.hpp"
#include "wortkern/study/write_study.hpp"

namespace wortkern {
namespace {

std::vector<double> parse_costs(const std::string& list) {
  std::set<double> costs;
  for (const std::string& item : split_list(list, true)) {
    const double cost = parse_number(item).value_or(0);
    if (cost <= 0 || cost > 1e4) {
      throw UsageError(fmt::format("--costs takes numbers above 0 and up to 10000, as in 0.1,1,10, not '{}'", item));
    }
    costs.insert(cost);
  }
  return {costs.begin(), costs.end()};
}

void add_study_options(Arguments& arguments, StudyOptions& options) {
  const auto add_layers = [&](const std::string& list) {
    for (const std::string& name : split_list(list)) {
      if (std::ranges::count(options.layers, parse_layer(name)) == 0) options.layers.push_back(parse_layer(name));
    }
  };
  const auto add_kernels = [&](const std::string& list) {
    std::ranges::copy(split_list(list), std::back_inserter(options.kernels));
  };
  arguments.repeatable("--layers", "A,B", add_layers, "Such as chars,tokens (default: all)");
  arguments.repeatable("--kernels", "A,B", add_kernels, "Such as bag,tf-idf,spectrum:4 (default: all families)");
  arguments.repeatable(
      "--costs", "A,B", [&](const std::string& list) { options.costs = parse_costs(list); },
      "The SVM's values of C (default 0.1,1,10,100)");
  arguments.option("--class-weights", "W", options.class_weights, "balanced, or a list such as spam=3");
  arguments.count("--folds", options.folds, 2, "Default 10");
  arguments.count("--sample", options.sample, 4, "Study only so many texts, drawn at random");
  arguments.bytes("--memory", options.memory, "The most to use, such as 4G (default: 3/4 of all)");
}

}  // namespace

void study_verb(Arguments& arguments) {
  std::string corpus_path;
  std::string test_path;
  std::string folder;
  StudyOptions options;
  ReadOptions reading{.labelled = true};
  arguments.positional("CORPUS", corpus_path, "A table of texts and labels, or a folder");
  arguments.option("-o,--output", "DIR", folder, "The folder for the report", Arguments::Need::kRequired);
  arguments.option("--test", "CORPUS", test_path, "Score the best setting on these texts too");
  add_study_options(arguments, options);
  add_matching_options(arguments, options.matching);
  add_read_options(arguments, reading);
  arguments.parse();
  options.seed = arguments.seed();
  protect_inputs(folder, {corpus_path, test_path});
  for (const auto& file : study_files(folder)) protect_inputs(file, {corpus_path, test_path});

  Corpus corpus = read_aloud(corpus_path, reading);
  const std::size_t notes_shown = corpus.notes.size();
  const auto test = test_path.empty() ? std::nullopt : std::optional(read_corpus(test_path, reading));
  prepare_study_folder(folder);
  StudyResult result = run_study(std::move(corpus), test, options);
  result.command = arguments.repeatable_command() + " -o repeated";
  write_study(result, folder);

  for (std::size_t i = notes_shown; i < result.notes.size(); ++i) print_note(result.notes[i]);
  write_file("-", arguments.json() ? results_json(result)
                                   : fmt::format("{}\nReport: {}\n", finding(result), study_files(folder)[0].string()));
}

}  // namespace wortkern
