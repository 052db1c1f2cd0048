#include <fmt/core.h>

#include "cli/common.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/space/models/predictor.hpp"

namespace wortkern {
namespace {

PredictOptions::Format output_format(const std::filesystem::path& output, std::string name, bool json) {
  if (name.empty() && output.has_extension()) name = output.extension().string().substr(1);
  name = name.empty() ? (json ? "jsonl" : "tsv") : fold_case(name);
  if (name == "tsv" || name == "txt") return PredictOptions::Format::kTsv;
  if (name == "csv") return PredictOptions::Format::kCsv;
  if (name == "jsonl") return PredictOptions::Format::kJsonLines;
  throw UsageError(fmt::format("predict writes tsv, csv or jsonl, not '{}'; change -o, or name one with --to", name));
}

}  // namespace

void predict_verb(Arguments& arguments) {
  std::string model_path;
  PredictInput input;
  std::string output = "-";
  std::string format;
  bool explains = false;
  ExplainOptions explanation;
  PredictOptions options{.on_note = print_note};
  arguments.positional("MODEL", model_path, "A model from wortkern train");
  arguments.positional("CORPUS", input.corpus, "The texts; labels, if any, score the answers",
                       Arguments::Need::kOptional);
  arguments.option("-o,--output", "FILE", output, ".tsv, .csv or .jsonl (default: print TSV)");
  arguments.option("--to", "FORMAT", format, "Default: by the extension");
  arguments.flag("--probabilities", options.probabilities, "Add a calibrated probability for each class");
  arguments.flag("--explain", explains, "Add each word's share of the score, and the nearest training texts");
  arguments.flag("--by-character", explanation.by_character, "Explain, with each character's share");
  arguments.count("--nearest", explanation.nearest, 0, "How many training texts explain an answer (default 3)");
  arguments.option("--gram", "FILE", input.gram, "For a model from --gram: the matrix of new by training texts");
  arguments.option("--diagonal", "FILE", input.diagonal,
                   "Beside it, for --method gp: each new text's value with itself");
  add_read_options(arguments, options.reading);
  arguments.parse();
  options.format = output_format(output, format, arguments.json());
  if (explains || explanation.by_character) options.explain = explanation;
  protect_inputs(output, {model_path, input.corpus, input.gram, input.diagonal});

  Predictor predictor = Predictor::load(model_path);
  split_sentences_with({predictor.texts ? predictor.texts->matching.language : ""}, options.reading);
  if (predictor.texts && predictor.texts->annotator) {
    options.reading.split_sentences = [&](Corpus& corpus) { predictor.texts->annotator->tokenizer.tokenize(corpus); };
  }
  predict_file(predictor, input, output, options);
}

}  // namespace wortkern
