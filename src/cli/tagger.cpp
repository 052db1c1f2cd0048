#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>

#include "cli/common.hpp"
#include "cli/output_choice.hpp"
#include "cli/protection.hpp"
#include "cli/tagger_options.hpp"
#include "cli/training_memory.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/json_text.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/formats/write_corpus.hpp"
#include "wortkern/taggers/tagged_files.hpp"

namespace wortkern {
namespace {

using Json = nlohmann::ordered_json;

Json score_json(const TagScore& score) {
  const auto part = [](TagScore::Part own) { return Json{{"words", own.words}, {"accuracy", own.accuracy()}}; };
  return {{"all", part(score.all())}, {"known", part(score.known)}, {"unknown", part(score.unknown)}};
}

void add_method_options(Arguments& arguments, TaggerOptions& options, std::vector<std::string>& members) {
  arguments.repeatable(
      "--method", "NAME", [&](const std::string& name) { options.method = parse_tag_method(name); },
      "hmm, brill, maxent, memory, vote, weighted-vote, stack or arbiter (default)");
  arguments.heading("Ensembles");
  arguments.repeatable(
      "--members", "A,B", [&](const std::string& list) { members = split_list(list, true); },
      "Methods, tagger files, builtin:LANG, column:NAME, lexicon:FILE (default: maxent,hmm,brill,memory)");
  const auto read_meta = [&](const std::string& name) {
    if (name != "ib1" && name != "ib1-ig" && name != "mvdm")
      throw UsageError(fmt::format("--meta takes ib1, ib1-ig or mvdm, not '{}'", name));
    options.meta = name == "ib1" ? MetaLearner::kIb1 : (name == "mvdm" ? MetaLearner::kMvdm : MetaLearner::kIb1Ig);
  };
  arguments.repeatable("--meta", "NAME", read_meta, "ib1, ib1-ig or mvdm (default)");
  arguments.heading("The memory-based tagger");
  arguments.option("-p,--known-pattern", "PATTERN", options.known_pattern,
                   "As in MBT (default: " + options.known_pattern + ")");
  arguments.option("-P,--unknown-pattern", "PATTERN", options.unknown_pattern, "Default: " + options.unknown_pattern);
  arguments.count("--threshold", options.threshold, 0,
                  "Percent from which a tag is in a word's ambiguity class (default 5)");
}

OutsideMembers sort_members(const std::vector<std::string>& names, TagColumn column, const std::string& encoding,
                            TaggerOptions& options) {
  if (names.empty()) return {};
  if (!is_ensemble(options.method)) throw UsageError("--members goes with vote, weighted-vote, stack and arbiter");
  OutsideMembers outside;
  options.members.clear();
  for (const std::string& name : names) {
    if (name == (column == &Token::upos ? "column:upos" : "column:xpos"))
      throw UsageError(name + " holds the answers, so it cannot be a member");
    if (name == "hmm" || name == "brill" || name == "maxent" || name == "memory") {
      options.members.push_back(parse_tag_method(name));
    } else {
      outside.push_back(open_outside_member(name, encoding));
    }
  }
  return outside;
}

void refuse_idle_options(const TaggerOptions& options) {
  const TaggerOptions usual;
  const bool has_memory = is_ensemble(options.method) ? std::ranges::count(options.members, TagMethod::kMemory) > 0
                                                      : options.method == TagMethod::kMemory;
  if (!has_memory && (options.known_pattern != usual.known_pattern ||
                      options.unknown_pattern != usual.unknown_pattern || options.threshold != usual.threshold))
    throw UsageError("-p, -P and --threshold go with the method or the member memory");
  if (options.meta != usual.meta && options.method != TagMethod::kStack && options.method != TagMethod::kArbiter)
    throw UsageError("--meta goes with stack and arbiter");
}

Corpus read_with_tags(const std::string& path, const ReadOptions& reading) {
  Corpus corpus = read_tagged(path, reading);
  print_notes(path, corpus.notes);
  if (corpus.annotation.tokens.empty())
    throw InputError(path, 0, "holds no tagged words; give CoNLL-U, or a word, a tab and its tag on each line");
  return corpus;
}

void add_probabilities(const Tagging& tagging, Annotation& annotation) {
  if (tagging.probabilities.size() != annotation.tokens.size())
    throw UsageError("only a maxent tagger has probabilities");
  for (std::size_t i = 0; i < annotation.tokens.size(); ++i) {
    const std::string misc(annotation.symbols[annotation.tokens[i].misc]);
    annotation.tokens[i].misc = annotation.symbols.intern(
        fmt::format("{}{}TagProb={:.3f}", misc, misc.empty() ? "" : "|", tagging.probabilities[i]));
  }
}

}  // namespace

void tagger_train_verb(Arguments& arguments) {
  std::string path;
  std::string output;
  std::string test_path;
  std::string column_name;
  std::size_t words = SIZE_MAX;
  std::size_t memory = memory_limit();
  bool curve = false;
  std::vector<std::string> members;
  TaggerOptions options;
  ConfusionFiles files;
  ReadOptions reading{.needs_texts = false};
  arguments.positional("TREEBANK", path, "CoNLL-U, or a word and its tag on each line");
  arguments.option("-o,--output", "TAGGER", output, "The file for the tagger", Arguments::Need::kRequired);
  arguments.option("--column", "NAME", column_name, "xpos or upos (default: xpos if there is one)");
  arguments.option("--test", "FILE", test_path, "Score on this (default: on the last tenth, with a tagger of its own)");
  arguments.count("--words", words, 1, "Learn from only so many words");
  add_memory_option(arguments, memory);
  arguments.flag("--curve", curve, "Add a learning curve");
  files.add_options(arguments);
  add_method_options(arguments, options, members);
  add_file_options(arguments, reading);
  arguments.parse();
  options.seed = arguments.seed();
  std::vector<std::string> inputs{path, test_path};
  for (const std::string& name : members)
    inputs.push_back(name.starts_with("lexicon:") ? name.substr(name.find(':') + 1) : name);
  for (const std::string& each : {output, files.picture, files.pairs}) protect_inputs(arguments, each, inputs);
  files.protect(output, reading.encoding);
  require_model_file(output);

  const Corpus corpus = read_with_tags(path, reading);
  const auto test = test_path.empty() ? std::nullopt : std::optional(read_with_tags(test_path, reading));
  const Annotation& annotation = corpus.annotation;
  const TagColumn column = tag_column(annotation, column_name);
  const OutsideMembers outside = sort_members(members, column, reading.encoding, options);
  refuse_idle_options(options);
  const auto train = [&](std::size_t most) {
    return TaggerModel(corpus, column, options, outside,
                       [&](std::size_t s) { return annotation.sentences[s].tokens.begin < most; });
  };
  words = std::min(words, annotation.tokens.size());
  require_tagger_memory(corpus, column, words, options, memory);
  const TaggerModel model = train(words);
  model.save(output);
  const auto has_gap = [&](const Sentence& sentence) {
    return std::ranges::count(annotation.tokens_of(sentence), 0, column) > 0;
  };
  if (const auto gaps = std::ranges::count_if(annotation.sentences, has_gap); gaps > 0) {
    print_note(fmt::format("{}: Left out {} in which a word has no tag, the first in line {}.", path,
                           counted(gaps, "sentence"), std::ranges::find_if(annotation.sentences, has_gap)->line));
  }

  const std::size_t first_held_out = test ? 0 : annotation.sentences[annotation.sentences.size() * 9 / 10].tokens.begin;
  const std::size_t seen = test ? words : std::min(words, first_held_out);
  const Annotation& gold = test ? test->annotation : annotation;
  const auto score_of = [&](const TaggerModel& own) { return score_tags(own, own.tag(gold), gold, first_held_out); };
  std::string text = fmt::format("Learned {} from {}, by {}.\n", counted(model.tags().size() - 1, "tag"),
                                 counted(words, "word"), method_name(options.method));
  Json json{{"method", method_name(options.method)}, {"words", words}};
  if (seen > 0) {
    const TagScore score = seen == words ? score_of(model) : score_of(train(seen));
    text += fmt::format("On {}: {}.\n{}", test ? test_path : "the last tenth, held out", score.text(),
                        files.write(score.confusion));
    json["score"] = score_json(score);
    for (std::size_t part = 16; curve && part > 0; part /= 2) {
      const TagScore own = part == 1 ? score : score_of(train(seen / part + 1));
      text += fmt::format("{:>10} words: {}\n", with_commas(seen / part), own.text());
      json["learning_curve"].emplace_back(score_json(own))["training_words"] = seen / part;
    }
  }
  write_file("-", arguments.json() ? json_text(json) : text);
}

void tagger_tag_verb(Arguments& arguments) {
  std::string model_path;
  std::string path;
  std::string output = "-";
  std::string format;
  bool probabilities = false;
  ModelChoice tokenizer;
  ConfusionFiles files;
  ReadOptions reading;
  arguments.positional("TAGGER", model_path, "From wortkern tagger train");
  arguments.positional("FILE", path, "Tokens or plain text; tags that it has score the new ones");
  arguments.option("-o,--output", "FILE", output, "Its extension picks the format (default: print CoNLL-U)");
  arguments.option("--to", "FORMAT", format, "As for convert, or mbt");
  arguments.flag("--probabilities", probabilities, "Of a maxent tagger, as TagProb in MISC");
  files.add_options(arguments);
  add_model_options(arguments, tokenizer.language, tokenizer.file);
  add_file_options(arguments, reading);
  add_text_option(arguments, reading.text_column);
  arguments.parse();
  keep_json_apart(arguments, output);
  for (const std::string& each : {output, files.picture, files.pairs})
    protect_inputs(arguments, each, {model_path, path});

  files.protect(output, reading.encoding);

  const TaggerModel model = TaggerModel::load(model_path);
  reading.rows = format == "mbt" ? Rows::kUsual : rows_for_writing(output, format);
  Corpus corpus = read_tagged(path, reading);
  if (std::vector<std::string> told; corpus.annotation.tokens.empty())
    choose_model(tokenizer, corpus, told).tokenizer.tokenize(corpus);
  const Tagging tagging = model.tag(corpus.annotation);
  const TagScore score = score_tags(model, tagging, corpus.annotation);
  model.write_tags(tagging, corpus.annotation);
  if (probabilities) add_probabilities(tagging, corpus.annotation);
  corpus.tcf.clear();  // else it would be written back as it came
  std::ranges::for_each(corpus.notes, print_note);
  format == "mbt" ? write_file(output, mbt_lines(model, corpus.annotation))
                  : void(std::ranges::for_each(write_corpus(corpus, output, format), print_note));
  if (score.all().words > 0)
    fmt::print(stderr, "Against the file's own tags: {}.\n{}", score.text(), files.write(score.confusion));
  if (arguments.json()) write_file("-", json_text(score_json(score)));
}

void tagger_rules_verb(Arguments& arguments) {
  std::string path;
  arguments.positional("TAGGER", path, "A Brill tagger, or an ensemble with one");
  OutputChoice output{{"txt", "json"}};
  output.add_options(arguments);
  arguments.parse();
  protect_inputs(arguments, output.path, {path});
  const std::string format = output.format(arguments);
  const std::string rules = TaggerModel::load(path).rules();
  if (rules.empty()) throw InputError(path, 0, "this tagger has no rules; train one with --method brill");
  Json lines = Json::array();
  for (std::string_view rest = rules; !rest.empty();) lines.push_back(take_until(rest, '\n'));
  output.write(format == "json" ? json_text(Json{{"rules", lines}}) : rules);
}

}  // namespace wortkern
