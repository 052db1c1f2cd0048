#include <fmt/core.h>

#include "cli/common.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/model_file.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/chain/annotate_files.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/taggers/tagger_model.hpp"

namespace wortkern {
namespace {

std::vector<std::string> read_list(const std::string& path, const std::string& encoding) {
  std::vector<std::string> entries;
  const std::string text = path.empty() ? "" : read_text(path, encoding);
  for (std::string_view rest = text; !rest.empty();) {
    if (const std::string_view entry = trim(take_until(rest, '\n')); !entry.empty()) entries.emplace_back(entry);
  }
  return entries;
}

}  // namespace

void annotate_verb(Arguments& arguments) {
  std::vector<std::string> inputs;
  std::string output = "-";
  std::string abbreviations;
  std::string emoticons;
  AnnotateOptions options{.on_note = print_note};
  arguments.positionals("FILE", inputs, "Text, a table or an annotated file; - is standard input");
  arguments.option("-o,--output", "FILE", output, "Its extension picks the format (default: print CoNLL-U)");
  arguments.option("--to", "FORMAT", options.format, "As for convert");
  add_model_options(arguments, options.model.language, options.model.file);
  const auto add_steps = [&](const std::string& list) {
    for (const std::string& name : split_list(list)) {
      if (!is_model_file(name)) {
        options.steps.push_back(parse_step(name));
        continue;
      }
      options.taggers.emplace_back([model = TaggerModel::load(name)](Annotation& annotation) {
        model.write_tags(model.tag(annotation), annotation);
      });
    }
  };
  arguments.repeatable("--chain", "STEPS", add_steps,
                       "Of tokenize,tag,parse,entities,lemmatize,phrases, and files of taggers");
  arguments.heading("Tokens");
  const auto read_convention = [&](const std::string& name) {
    if (name != "treebank" && name != "empirist")
      throw UsageError(fmt::format("--convention takes treebank or empirist, not '{}'", name));
    options.tokenizer.empirist = name == "empirist";
  };
  arguments.repeatable("--convention", "NAME", read_convention, "treebank (default) or empirist");
  arguments.flag("--line-ends-sentence", options.tokenizer.line_ends_sentence, "No sentence goes on in the next line");
  arguments.option("--abbreviations", "FILE", abbreviations, "More abbreviations, one a line");
  arguments.option("--emoticons", "FILE", emoticons, "More emoticons, one a line");
  arguments.flag("--repair-tokens", options.repair_tokens, "Mend the emoticons of another tool's tokens");
  arguments.flag("--offsets", options.offsets, "Add TokenRange=start:end to CoNLL-U, in code points");
  add_read_options(arguments, options.reading);
  arguments.parse();
  if (arguments.json() && options.format.empty() && output == "-") options.format = "jsonl";
  protect_inputs(output, inputs);
  protect_inputs(output, {options.model.file, abbreviations, emoticons});
  options.tokenizer.abbreviations = read_list(abbreviations, options.reading.encoding);
  options.tokenizer.emoticons = read_list(emoticons, options.reading.encoding);
  split_sentences_with(options.model, options.reading);
  annotate_files({inputs.begin(), inputs.end()}, output, options);
}

}  // namespace wortkern
