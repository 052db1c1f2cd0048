#include <fmt/core.h>

#include "cli/common.hpp"
#include "cli/embedding.hpp"
#include "cli/output_choice.hpp"
#include "cli/protection.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/model_file.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/chain/annotate_files.hpp"
#include "wortkern/chain/remote/plan.hpp"
#include "wortkern/formats/result_table.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/formats/write_corpus.hpp"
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

void add_remote_options(Arguments& arguments, RemoteOptions& remote, bool& lists_chains) {
  arguments.heading("Web services (the first and the third send your text away)");
  arguments.input("--services", "FILE", remote.services, "A list of services, which --chain may then name");
  arguments.flag("--list", lists_chains, "Only show its valid chains for --lang");
  arguments.input("--weblicht-chain", "FILE", remote.weblicht_chain,
                  "Run this chain, with the key in WEBLICHT_API_KEY");
  const auto read_input = [&](const std::string& name) {
    if (name != "text" && name != "tcf" && name != "tokens")
      throw UsageError(fmt::format("--weblicht-input takes text, tcf or tokens, not '{}'", name));
    remote.weblicht_input =
        name == "text" ? WeblichtInput::kText : (name == "tcf" ? WeblichtInput::kTcf : WeblichtInput::kTokens);
  };
  arguments.repeatable("--weblicht-input", "KIND", read_input, "What it starts from: text (default), tcf or tokens");
  arguments.option("--weblicht-url", "URL", remote.weblicht_url, "Where it runs (default: WebLicht as a Service)");
  RequestOptions& requests = remote.requests;
  arguments.count("--batch", requests.batch, 1, "Sentences in a request (default 200)");
  arguments.count("--requests", requests.at_once, 1, "How many run at once (default 4)");
  arguments.number("--timeout", requests.timeout, 0.001, 86400, "Seconds for a request (default 120)");
  arguments.count("--retries", requests.retries, 0, "Default 4");
  arguments.number("--back-off", requests.back_off, 0, 60, "Seconds before the first retry (default 0.5)");
  arguments.input("--ca-file", "FILE", requests.ca_file, "Certificates to trust");
  arguments.option("--resume", "DIR", remote.resume_folder, "Holds the answers until the end (default: OUTPUT.resume)");
}

void write_chains(const AnnotateOptions& options, const OutputChoice& output, const std::string& format) {
  if (options.remote.services.empty()) throw UsageError("--list needs a list of services; name it with --services");
  ResultTable table{{{"language"}, {"chain"}, {"layers"}}};
  for (const ListedChain& found : list_chains(options.remote.services, options.model.language))
    table.rows.push_back({found.language, found.chain, found.layers});
  if (table.rows.empty()) print_note("No chain leads to a service for this language.");
  output.write(std::move(table), format);
}

}  // namespace

void annotate_verb(Arguments& arguments) {
  std::vector<std::string> inputs;
  std::string output = "-";
  std::string abbreviations;
  std::string emoticons;
  std::string wordnet;
  bool adds_senses = false;
  std::vector<std::string> notes;
  AnnotateOptions options{.on_note = [&](const std::string& note) { print_note(notes.emplace_back(note)); }};
  arguments.positionals("FILE", inputs, "Text, a table or an annotated file; - is standard input",
                        Arguments::Need::kOptional);
  arguments.option("-o,--output", "FILE", output, "Its extension picks the format (default: print CoNLL-U)");
  arguments.option("--to", "FORMAT", options.format, "As for convert");
  add_model_options(arguments, options.model.language, options.model.file);
  const auto add_steps = [&](const std::string& list) {
    for (const std::string& name : split_list(list, true)) {
      ChainLink& link = options.remote.chain.emplace_back(ChainLink{name});
      // A file that is no tagger is refused as such, unless it merely has the name of a step.
      std::error_code ignored;
      if (!is_model_file(name) &&
          !(name.find('.') != std::string::npos && std::filesystem::is_regular_file(name, ignored)))
        continue;
      link.tagger = [model = TaggerModel::load(name)](Annotation& annotation) {
        model.write_tags(model.tag(annotation), annotation);
      };
    }
  };
  arguments.repeatable("--chain", "STEPS", add_steps,
                       "Of tokenize,tag,parse,entities,lemmatize,phrases, files of taggers, and services");
  arguments.flag("--senses", adds_senses, "Add semantic fields, as Sense= in MISC");
  add_wordnet_option(arguments, wordnet);
  add_memory_option(arguments, options.memory);
  arguments.heading("Tokens");
  const auto read_convention = [&](const std::string& name) {
    if (name != "treebank" && name != "empirist")
      throw UsageError(fmt::format("--convention takes treebank or empirist, not '{}'", name));
    options.tokenizer.empirist = name == "empirist";
  };
  arguments.repeatable("--convention", "NAME", read_convention, "treebank (default) or empirist");
  arguments.flag("--line-ends-sentence", options.tokenizer.line_ends_sentence, "No sentence goes on in the next line");
  arguments.input("--abbreviations", "FILE", abbreviations, "More abbreviations, one a line");
  arguments.input("--emoticons", "FILE", emoticons, "More emoticons, one a line");
  arguments.flag("--repair-tokens", options.repair_tokens, "Mend the emoticons of another tool's tokens");
  arguments.flag("--offsets", options.offsets, "Add TokenRange=start:end to CoNLL-U, in code points");
  bool lists_chains = false;
  add_remote_options(arguments, options.remote, lists_chains);
  add_read_options(arguments, options.reading);
  arguments.parse();
  if (inputs.empty() && !lists_chains) throw UsageError("name a FILE to annotate; see 'wortkern annotate --help'");
  if (adds_senses || !wordnet.empty()) options.wordnet = wordnet;
  protect_inputs(arguments, output, inputs);
  for (const ChainLink& link : options.remote.chain) {
    if (link.tagger) protect_inputs(arguments, output, {link.name});
  }
  if (const OutputChoice list{.path = output, .named = options.format}; lists_chains)
    return write_chains(options, list, list.format(arguments));
  if (arguments.json() && options.format.empty() && output == "-") options.format = "jsonl";
  for (const ChainLink& link : options.remote.chain) {
    if (options.remote.is_used()) break;
    link.tagger ? options.taggers.push_back(link.tagger) : options.steps.push_back(parse_step(link.name));
  }
  options.tokenizer.abbreviations = read_list(abbreviations, options.reading.encoding);
  options.tokenizer.emoticons = read_list(emoticons, options.reading.encoding);
  split_sentences_with(options.model, options.reading);
  Embedding* embedding = Embedding::current();
  if (embedding == nullptr) {
    annotate_files({inputs.begin(), inputs.end()}, output, options);
    return print_written(arguments, output, output_format(output, options.format), notes);
  }
  Corpus& corpus =
      embedding->corpus.emplace(is_in_memory(inputs[0]) ? read_input(inputs[0], options.reading)
                                                        : read_for_annotation({inputs.begin(), inputs.end()}, options));
  annotate_corpus(corpus, options);
  std::ranges::for_each(corpus.notes, print_note);
}

}  // namespace wortkern
