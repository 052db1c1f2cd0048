#include "cli/common.hpp"
#include "cli/embedding.hpp"
#include "cli/output_choice.hpp"
#include "cli/protection.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/write_corpus.hpp"

namespace wortkern {

void convert_verb(Arguments& arguments) {
  std::string input;
  std::string output = "-";
  ConvertOptions options;
  arguments.positional("CORPUS", input, "An annotated file, a table or a folder");
  arguments.option("-o,--output", "FILE", output,
                   "Its extension picks the format (default: CoNLL-U on standard output)");
  arguments.option("--to", "FORMAT", options.format,
                   "conllu, tcf, tcf04, tcf5, brackets, vertical, bio, csv, tsv, xlsx or jsonl");
  const auto read_label = [&](const std::string& label) {
    options.label = trim(label);
    if (options.label.empty()) throw UsageError("--set-label needs a label that is not empty");
  };
  arguments.repeatable("--set-label", "LABEL", read_label, "Give every text this label");
  add_read_options(arguments, options.reading);
  arguments.parse();
  if (arguments.json() && options.format.empty() && output == "-") options.format = "jsonl";
  protect_inputs(arguments, output, {input});
  split_sentences_with({}, options.reading);

  if (Embedding* embedding = Embedding::current()) {
    Corpus& corpus = embedding->corpus.emplace(read_aloud(input, options.reading));
    if (!options.label.empty()) set_label(corpus, options.label);
    return;
  }
  const std::vector<std::string> notes = convert_corpus(input, output, options);
  print_notes(input, notes);
  print_written(arguments, output, output_format(output, options.format), notes);
}

}  // namespace wortkern
