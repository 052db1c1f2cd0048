#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/common.hpp"
#include "cli/protection.hpp"
#include "cli/tagger_options.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/json_text.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/formats/write_corpus.hpp"
#include "wortkern/taggers/gold/gold_standard.hpp"
#include "wortkern/taggers/tagged_files.hpp"

namespace wortkern {
namespace {

struct AgreeOptions {
  std::vector<std::string> inputs;
  std::string output;
  std::string gold;
  std::string hard_from;
  std::string decisions;
  ReviewOptions review;
  ConfusionFiles files;
  ReadOptions reading{.needs_texts = false};
};

struct Outcome {
  std::string text;
  nlohmann::ordered_json json;
};

bool names_a_sheet(const std::string& path) {
  const std::string extension = content_extension(path);
  return extension == "xlsx" || extension == "tsv" || extension == "csv";
}

/// Hours of someone's work may be in it.
void write_new_sheet(const Sheet& sheet, const std::string& path) {
  if (!names_a_sheet(path)) throw UsageError("a sheet is .xlsx, .tsv or .csv");
  if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
    throw InputError(path, 0, "is there already, and may have been filled in; remove it, or choose another -o");
  }
  write_sheet(sheet, path);
}

Outcome review_outputs(AgreeOptions& options) {
  if (options.inputs.size() < 2)
    throw UsageError(
        "name the outputs of two or more taggers, or a filled sheet with the columns place, context and tag");
  const std::set<std::string> named_hard = options.review.hard;
  if (!options.hard_from.empty())
    options.review.hard.merge(read_hard_tags(options.hard_from, options.reading.encoding));
  std::vector<Corpus> outputs;
  for (const std::string& path : options.inputs) outputs.push_back(read_tagged(path, options.reading));
  const auto gold = options.gold.empty() ? std::nullopt : std::optional(read_tagged(options.gold, options.reading));
  const Review review = prepare_review(outputs, gold, options.review);
  std::ranges::for_each(review.notes, print_note);
  for (const std::string& tag : named_hard) {
    if (!review.sheet.tagset.contains(tag))
      throw UsageError(
          fmt::format("--hard names '{}', which no tagger gave; check its spelling, or add it to --tags", tag));
  }
  if (!options.output.empty()) write_new_sheet(review.sheet, options.output);
  const std::size_t tokens = review.sheet.rows.size();
  const double saved = static_cast<double>(review.filled) / static_cast<double>(tokens);
  Outcome outcome{
      fmt::format("Filled in {} of {}, which saves {} of the work and leaves {} to review.\n",
                  with_commas(review.filled), counted(tokens, "token"), percent(saved),
                  with_commas(tokens - review.filled)),
      {{"tokens", tokens}, {"filled", review.filled}, {"saved", saved}, {"token_differences", review.notes}}};
  if (gold) {
    outcome.text += fmt::format("Right in the gold sample: {} of {}.\n", percent(review.on_gold.accuracy()),
                                counted(review.on_gold.words, "filled tag"));
    outcome.json["filled_accuracy"] = review.on_gold.accuracy();
  }
  outcome.text += options.files.write(review.confusion);
  return outcome;
}

Outcome merge_sheets(const AgreeOptions& options) {
  if (options.inputs.size() > 2) throw UsageError("name one filled sheet, or two to compare");
  if (!options.gold.empty()) throw UsageError("--gold goes with the outputs of taggers, not with sheets");
  if (options.inputs.size() == 1 && !(options.files.picture + options.files.pairs).empty())
    throw UsageError("--confusion and --pairs need two sheets");
  const auto read = [&](const std::string& path) {
    return read_sheet(path, options.reading.encoding, options.review.tags, options.reading.sheet);
  };
  Sheet sheet = read(options.inputs[0]);
  Outcome outcome{fmt::format("Read {}.\n", counted(sheet.rows.size(), "tagged token")),
                  {{"tokens", sheet.rows.size()}}};
  if (sheet.rows.size() < sheet.written_rows) {
    print_note(fmt::format("{} has only {} of its {}.", sheet.source, with_commas(sheet.rows.size()),
                           counted(sheet.written_rows, "row")));
  }
  Comparison comparison;
  if (options.inputs.size() == 2) {
    comparison = compare_sheets(sheet, read(options.inputs[1]));
    const Agreement& agreement = comparison.agreement;
    outcome.text +=
        fmt::format("The two agree on {}, with Cohen's kappa {:.3f}, and differ on {}.\n{}", percent(agreement.share),
                    agreement.kappa, counted(comparison.differences.rows.size(), "token"),
                    options.files.write(comparison.confusion));
    outcome.json.update({{"agreement", agreement.share},
                         {"kappa", agreement.kappa},
                         {"differences", comparison.differences.rows.size()}});
  }
  if (options.output.empty()) return outcome;
  if (options.decisions.empty() && !comparison.differences.rows.empty()) {
    if (!names_a_sheet(options.output))
      throw UsageError(
          "the sheets differ; write the differences with -o FILE.xlsx, fill it in, and name it with --decisions");
    write_new_sheet(comparison.differences, options.output);
    return outcome;
  }
  if (names_a_sheet(options.output))
    throw UsageError("there is nothing left to settle; name the gold file with -o, such as gold.conllu");
  if (!options.decisions.empty()) settle(sheet, comparison.differences, read(options.decisions));
  const TagColumn column = tag_column({}, options.review.column.empty() ? sheet.column : options.review.column);
  std::ranges::for_each(write_corpus(sheet_to_corpus(sheet, column), options.output), print_note);
  return outcome;
}

}  // namespace

void tagger_agree_verb(Arguments& arguments) {
  AgreeOptions options;
  // A comma is a tag too, so these lists take spaces as well.
  const auto into = [](std::set<std::string>& tags) {
    return [&tags](std::string list) {
      if (list.find(' ') == std::string::npos && list != "," && list != "$,") std::ranges::replace(list, ',', ' ');
      for (std::string_view rest = list; !rest.empty();) tags.emplace(take_until(rest, ' '));
      tags.erase("");
    };
  };
  arguments.positionals("FILE", options.inputs, "The outputs of taggers, or one or two filled sheets");
  arguments.option("-o,--output", "FILE", options.output,
                   "The sheet to fill in (.xlsx, .tsv), or the gold file (.conllu)");
  arguments.option("--column", "NAME", options.review.column, "xpos or upos (default: xpos if all files have it)");
  arguments.repeatable("--tags", "A,B", into(options.review.tags), "Allow these beside those that the taggers use");
  options.files.add_options(arguments);
  arguments.heading("Making a sheet");
  arguments.flag("--show-guesses", options.review.show_guesses, "Add each tagger's tag");
  arguments.repeatable("--hard", "A,B", into(options.review.hard), "Always leave these tags for review");
  arguments.input("--hard-from", "PAIRS", options.hard_from,
                  "The same for the tags that are often confused in this file of --pairs");
  arguments.input("--gold", "FILE", options.gold, "Right tags for the start of the text, to score the agreed ones");
  arguments.heading("Reading sheets");
  arguments.input("--decisions", "SHEET", options.decisions, "The filled sheet of differences");
  add_file_options(arguments, options.reading);
  arguments.parse();
  for (const std::string& each : {options.output, options.files.picture, options.files.pairs}) {
    protect_inputs(arguments, each, options.inputs);
  }
  options.files.protect(options.output, options.reading.encoding);
  const Outcome outcome =
      is_sheet(options.inputs[0], options.reading.encoding) ? merge_sheets(options) : review_outputs(options);
  write_file("-", arguments.json() ? json_text(outcome.json) : outcome.text);
}

}  // namespace wortkern
