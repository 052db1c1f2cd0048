#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/common.hpp"
#include "cli/output_choice.hpp"
#include "cli/protection.hpp"
#include "cli/training_memory.hpp"
#include "cli/verbs.hpp"
#include "wortkern/annotate/scoring/score.hpp"
#include "wortkern/annotate/train_model.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/corpus/language.hpp"
#include "wortkern/formats/json_text.hpp"

namespace wortkern {

void model_train_verb(Arguments& arguments) {
  std::vector<std::string> inputs;
  std::string output;
  std::string network_from;
  std::size_t memory = memory_limit();
  ModelRecipe recipe;
  TrainingOptions& network = recipe.network;
  arguments.positionals("TREEBANK", inputs, "CoNLL-U or other annotated files; BIO files of entities");
  arguments.option("-o,--output", "MODEL", output, "The model file", Arguments::Need::kRequired);
  arguments.repeatable(
      "--lang", "CODE", [&](const std::string& code) { recipe.language = parse_language(code); }, "Default: guessed");
  arguments.repeatable(
      "--trees", "FILE", [&](const std::string& path) { recipe.phrase_trees.emplace_back(path); },
      "Phrase trees of the same sentences");
  arguments.flag("--tiger-phrases", recipe.tiger_phrases, "Project phrases by the rules for TIGER instead");
  arguments.repeatable(
      "--lemmas", "FILE", [&](const std::string& path) { recipe.lemma_lists.emplace_back(path); },
      "A table of word, class (the lemma) and pos");
  add_encoding_option(arguments, recipe.encoding);
  add_memory_option(arguments, memory);
  arguments.heading("Network");
  arguments.count("--epochs", network.epochs, 1, "Default: by the amount of data");
  arguments.number("--dropout", network.dropout, 0, 0.9, "Default: by the amount of data");
  arguments.count("--depth", network.layers, 1, "Recurrent layers (default 3)");
  arguments.count("--cells", network.cells, 1, "In each layer and direction (default 112)");
  arguments.input("--network-from", "MODEL", network_from, "Keep this model's network; train only the rest");
  arguments.parse();
  if (network.layers > 16 || network.cells > 2048) throw UsageError("--depth is at most 16, and --cells at most 2048");
  recipe.treebanks = {inputs.begin(), inputs.end()};
  for (const auto* paths : {&recipe.phrase_trees, &recipe.lemma_lists})
    inputs.insert(inputs.end(), paths->begin(), paths->end());
  protect_inputs(arguments, output, inputs);
  recipe.network_from = network_from;
  network.seed = arguments.seed();
  network.checkpoint = output + ".checkpoint";
  network.on_news = [](const std::string& news) { fmt::print(stderr, "{}\n", news); };

  require_model_file(output);
  require_model_memory(recipe, memory);
  train_model(recipe).save(output);
  if (network_from.empty()) std::filesystem::remove(network.checkpoint);  // else it is not of this training
  if (arguments.json()) write_file("-", json_text(nlohmann::json{{"output", output}}));
}

void model_score_verb(Arguments& arguments) {
  std::string gold;
  std::string system;
  ReadOptions reading{.rows = Rows::kDocument};
  arguments.positional("GOLD", gold, "The right annotation");
  arguments.positional("SYSTEM", system, "The same text as a model annotated it");
  OutputChoice output{{"txt", "json"}};
  output.add_options(arguments);
  add_file_options(arguments, reading);
  arguments.parse();
  protect_inputs(arguments, output.path, {gold, system});
  const std::string format = output.format(arguments);
  const Corpus right = read_aloud(gold, reading);
  nlohmann::ordered_json json = nlohmann::ordered_json::object();
  std::string table = fmt::format("{:26}{:>10}{:>10}{:>10}\n", "", "precision", "recall", "F1");
  for (const Score& score : score_annotation(right, read_aloud(system, reading))) {
    json[score.name] = {
        {"precision", score.precision()}, {"recall", score.recall()}, {"f1", score.f1()}, {"gold", score.gold},
        {"system", score.system},         {"correct", score.correct}};
    table += fmt::format("{:26}{:10.2f}{:10.2f}{:10.2f}\n", score.name, 100 * score.precision(), 100 * score.recall(),
                         100 * score.f1());
  }
  output.write(format == "json" ? json_text(json) : table);
}

}  // namespace wortkern
