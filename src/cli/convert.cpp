#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/common.hpp"
#include "cli/embedding.hpp"
#include "cli/json_text.hpp"
#include "cli/protection.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/output_file.hpp"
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
  keep_json_apart(arguments, output);
  protect_inputs(arguments, output, {input});
  split_sentences_with({}, options.reading);

  if (Embedding* embedding = Embedding::current()) {
    Corpus& corpus = embedding->corpus.emplace(read_aloud(input, options.reading));
    if (!options.label.empty()) set_label(corpus, options.label);
    return;
  }
  const std::vector<std::string> notes = convert_corpus(input, output, options);
  for (const std::string& note : notes) print_note(fmt::format("{}: {}", input, note));
  if (!arguments.json()) return;
  const nlohmann::json summary{{"output", output}, {"format", output_format(output, options.format)}, {"notes", notes}};
  write_file("-", json_text(summary));
}

}  // namespace wortkern
