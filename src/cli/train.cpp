#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "cli/common.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/classify/training.hpp"

namespace wortkern {
namespace {

std::string summary(const Training& training, const std::string& path, bool as_json) {
  const Classifier& classifier = training.classifier;
  if (as_json) {
    const nlohmann::ordered_json json{{"texts", training.texts},       {"labels", classifier.labels},
                                      {"setting", training.setting},   {"cost", training.cost},
                                      {"held_out", training.held_out}, {"accuracy", training.accuracy}};
    return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
  }
  return fmt::format("Learned {} from {}, with {} --costs {:g}.\nThat setting got {} of {} right.\nModel: {}{}\n",
                     counted(classifier.labels.size(), "class", "classes"), counted(training.texts, "text"),
                     training.setting, training.cost, percent(training.accuracy),
                     counted(training.held_out, "held-out text"), path,
                     classifier.precedents ? " (it holds the training texts; --no-texts leaves them out)" : "");
}

}  // namespace

void train_verb(Arguments& arguments) {
  std::string corpus_path;
  std::string output;
  KernelChoice kernel;
  bool no_texts = false;
  TrainOptions options;
  ReadOptions reading{.labelled = true};
  arguments.positional("CORPUS", corpus_path, "A table of texts and labels, or a folder");
  arguments.option("-o,--output", "MODEL", output, "The file for the classifier", Arguments::Need::kRequired);
  const auto add_layers = [&](const std::string& list) {
    for (const std::string& item : split_list(list)) options.layers.push_back(parse_weighted_layer(item));
  };
  arguments.repeatable("--layer,--layers", "A,B=W", add_layers,
                       "One, or a sum such as chars,pos=0.5 (default: chosen)");
  kernel.add_options(arguments, "Such as bounded:6 or subset-tree:0.4 (default: contrast)");
  arguments.flag("--no-texts", no_texts, "Leave out the training texts, which predict --explain shows");
  add_learning_options(arguments, options.learning);
  add_read_options(arguments, reading);
  arguments.parse();
  if (kernel.name == kContrast) kernel.name.clear();
  if (!kernel.name.empty() || !kernel.counts.empty() || kernel.idf) options.kernel = kernel.parse();
  if (output == "-") throw UsageError("-o takes the name of a file for the classifier");
  options.keep_texts = !no_texts;
  options.learning.seed = arguments.seed();
  Matching& matching = options.learning.matching;
  matching.encoding = reading.encoding;
  protect_inputs(output, {corpus_path, matching.model, options.kernel ? options.kernel->file : ""});
  split_sentences_with({matching.language, matching.model}, reading);
  { const OutputFile fails_early(output); }

  const Training training = train_classifier(read_aloud(corpus_path, reading), options);
  std::ranges::for_each(training.notes, print_note);
  training.classifier.save(output);
  write_file("-", summary(training, output, arguments.json()));
}

}  // namespace wortkern
