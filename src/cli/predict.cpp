#include "cli/common.hpp"
#include "cli/output_choice.hpp"
#include "cli/protection.hpp"
#include "cli/verbs.hpp"
#include "wortkern/space/models/predictor.hpp"

namespace wortkern {

void predict_verb(Arguments& arguments) {
  std::string model_path;
  PredictInput input;
  OutputChoice output;
  bool explains = false;
  ExplainOptions explanation;
  PredictOptions options{.on_note = print_note};
  arguments.positional("MODEL", model_path, "A model from wortkern train");
  arguments.positional("CORPUS", input.corpus, "The texts; labels, if any, score the answers",
                       Arguments::Need::kOptional);
  output.add_options(arguments);
  arguments.flag("--probabilities", options.probabilities, "Add a calibrated probability for each class");
  arguments.flag("--explain", explains, "Add each word's share of the score, and the nearest training texts");
  arguments.flag("--by-character", explanation.by_character, "Explain, with each character's share");
  arguments.count("--nearest", explanation.nearest, 0, "How many training texts explain an answer (default 3)");
  arguments.input("--gram", "FILE", input.gram, "For a model from --gram: the matrix of new by training texts");
  arguments.input("--diagonal", "FILE", input.diagonal,
                  "Beside it, for --method gp: each new text's value with itself");
  add_read_options(arguments, options.reading);
  arguments.parse();
  protect_inputs(arguments, output.path, {model_path, input.corpus});
  options.format = table_format(output.format(arguments));
  if (explains || explanation.by_character) options.explain = explanation;

  Predictor predictor = Predictor::load(model_path);
  split_sentences_with({predictor.texts ? predictor.texts->matching.language : ""}, options.reading);
  if (predictor.texts && predictor.texts->annotator) {
    options.reading.split_sentences = [&](Corpus& corpus) { predictor.texts->annotator->tokenizer.tokenize(corpus); };
  }
  predict_file(predictor, input, output.path, options);
  output.print_summary();
}

}  // namespace wortkern
