#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "cli/common.hpp"
#include "cli/embedding.hpp"
#include "cli/output_choice.hpp"
#include "cli/protection.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/language.hpp"
#include "wortkern/formats/json_text.hpp"
#include "wortkern/kernels/layer_annotation.hpp"
#include "wortkern/kernels/layer_labels.hpp"
#include "wortkern/search/concordance.hpp"
#include "wortkern/search/metaphors.hpp"

namespace wortkern {
namespace {

using Classes = std::map<std::string, ClassHits>;

std::string as_json(const Corpus& corpus, const Concordance& concordance, const Classes& classes) {
  nlohmann::ordered_json json{
      {"hits", concordance.hits}, {"classes", nlohmann::json::array()}, {"lines", nlohmann::json::array()}};
  for (const auto& [label, own] : classes) {
    json["classes"].push_back(
        {{"label", label}, {"hits", own.hits}, {"texts_with_hit", own.texts_with_hit}, {"texts", own.texts}});
  }
  for (const auto& [hit, left, match, right] : concordance.lines) {
    const Document& document = corpus.documents[hit.document];
    json["lines"].push_back(
        {{"id", document.id}, {"label", document.label}, {"left", left}, {"match", match}, {"right", right}});
  }
  return json_text(json);
}

ResultTable as_table(const Corpus& corpus, const Concordance& concordance) {
  ResultTable table{{{"id"}, {"label"}, {"left"}, {"match"}, {"right"}}};
  for (const auto& [hit, left, match, right] : concordance.lines)
    table.rows.push_back({corpus.documents[hit.document].id, corpus.documents[hit.document].label, left, match, right});
  return table;
}

}  // namespace

void search_verb(Arguments& arguments) {
  std::string path;
  std::string text;
  OutputChoice output;
  std::size_t limit = SIZE_MAX;
  SearchOptions options;
  Matching matching;
  bool wants_metaphors = false;
  std::string dead;
  std::string named_layer;
  ReadOptions reading{.lean = true};
  arguments.positional("CORPUS", path, "Plain or annotated texts");
  arguments.positional("PATTERN", text,
                       R"(A string, tokens such as [lemma="sein"] [pos="ART"], or a tree such as (NP ART NN))",
                       Arguments::Need::kOptional);
  output.add_options(arguments);
  arguments.flag("-i,--fold-case,--ignore-case", options.ignore_case, "In strings and token patterns");
  add_layer_option(arguments, named_layer, "Read the pattern as a study writes it for this layer");
  arguments.count("--limit,--top", limit, 0, "Show only so many lines; all are counted");
  arguments.flag("--metaphors", wants_metaphors, "In place of a pattern: rank likely metaphors");
  arguments.input("--dead", "FILE", dead, "Metaphors to leave out, one a line");
  add_model_options(arguments, matching.language, matching.model);
  add_wordnet_option(arguments, matching.wordnet);
  add_read_options(arguments, reading);
  arguments.parse();
  if (!named_layer.empty()) options.layer = parse_layer(named_layer);
  const ModelChoice model{matching.language, matching.model};
  protect_inputs(arguments, output.path, {path});
  const std::string format = output.format(arguments);
  split_sentences_with(model, reading);
  if (wants_metaphors != text.empty()) throw UsageError("name either a PATTERN or --metaphors");
  if (!wants_metaphors && !dead.empty()) throw UsageError("--dead goes with --metaphors");
  if (wants_metaphors) {
    const DeadMetaphors excluded = dead.empty() ? DeadMetaphors() : read_dead_metaphors(dead, reading.encoding);
    Corpus corpus = read_aloud(path, reading);
    std::vector<std::string> notes;
    ResultTable table = find_metaphors(corpus, matching, excluded, notes);
    std::ranges::for_each(notes, print_note);
    table.rows.resize(std::min(table.rows.size(), limit));
    return output.write(std::move(table), format);
  }
  if (options.layer != Layer::kStems) parse_search(text, options);  // a typing error should not cost the wait

  Corpus corpus = read_aloud(path, reading);
  options.language = model.language.empty() && options.layer == Layer::kStems ? guess_language(corpus) : model.language;
  const SearchPattern pattern = parse_search(text, options);
  // A treebank with one kind of tree is searched as it is.
  const bool has_trees = has_layer(Layer::kTreeTokens, corpus) || has_layer(Layer::kPhrases, corpus);
  if (!pattern.layers.empty() && !(has_trees && !options.layer && is_tree_layer(pattern.layers[0]))) {
    std::vector<std::string> notes;
    annotate_for_layers({&corpus}, pattern.layers, matching, notes);
    if (corpus.annotation.tokens.empty()) choose_model(model, corpus, notes).tokenizer.tokenize(corpus);
    std::ranges::for_each(notes, print_note);
    for (const Layer layer : pattern.layers) require_layer(layer, corpus);
  }

  if (has_trees && !options.layer && !pattern.layers.empty() && is_tree_layer(pattern.layers[0])) {
    if (!has_layer(Layer::kPhrases, corpus))
      print_note("These texts have no phrase trees; wortkern annotate adds them.");
  }
  const Concordance concordance = make_concordance(pattern, parts_of(corpus), corpus.documents.size(), {0, limit});
  if (concordance.hits == 0 && pattern.layers.empty() && text.size() > 2 && text.starts_with('"') &&
      text.ends_with('"'))
    print_note(R"(The quotation marks were searched for too. For whole words, write [word="…"].)");
  const auto is_named = [&](const char* tag) { return text.find(tag) != std::string::npos; };
  if (concordance.hits == 0 && std::ranges::count(pattern.layers, Layer::kPos) > 0 &&
      std::ranges::any_of(std::array{"NOUN", "PROPN", "VERB", "AUX", "ADP", "DET", "PRON"}, is_named))
    print_note(R"(pos has the tags of the language, such as NN. For universal ones, write [upos="NOUN"].)");
  const Classes classes =
      hits_by_class(concordance, [&](std::size_t i) -> const std::string& { return corpus.documents[i].label; });
  if (format == "json") return output.write(as_json(corpus, concordance, classes));
  output.write(as_table(corpus, concordance), format);
  if (Embedding::current() != nullptr) return;  // a data frame counts by itself
  for (const auto& [label, own] : classes) {
    print_note(fmt::format("{}{} in {} of {}.", label.empty() ? "" : label + ": ", counted(own.hits, "hit"),
                           with_commas(own.texts_with_hit), counted(own.texts, "text")));
  }
}

}  // namespace wortkern
