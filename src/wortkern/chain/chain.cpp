#include "wortkern/chain/chain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "wortkern/annotate/plain_spelling.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"

namespace wortkern {
namespace {

constexpr auto kStepNames =
    std::to_array<std::string_view>({"tokenize", "tag", "parse", "entities", "lemmatize", "phrases"});

std::string_view name_of(Step step) { return kStepNames[static_cast<std::size_t>(step)]; }

std::vector<Step> inputs_of(Step step) {
  if (step == Step::kTokenize) return {};
  if (step == Step::kLemmatize) return {Step::kTokenize, Step::kTag};
  if (step == Step::kPhrases) return {Step::kTokenize, Step::kTag, Step::kParse};
  return {Step::kTokenize};
}

bool has_output_of(Step step, const Corpus& corpus) {
  if (step == Step::kTokenize) {
    return std::ranges::all_of(corpus.documents,
                               [](const Document& d) { return !d.sentences.empty() || trim(d.text).empty(); });
  }
  const auto has = [&](const Token& token) {
    return step == Step::kParse ? token.head != kNoHead : token.upos != 0 || token.xpos != 0;
  };
  return has_output_of(Step::kTokenize, corpus) &&
         (corpus.annotation.tokens.empty() || std::ranges::any_of(corpus.annotation.tokens, has));
}

}  // namespace

Step parse_step(std::string_view name) {
  const auto* known = std::ranges::find(kStepNames, name);
  if (known != kStepNames.end()) return static_cast<Step>(known - kStepNames.begin());
  throw UsageError(
      fmt::format("unknown step '{}'; the steps are {}", name, listed({kStepNames.begin(), kStepNames.end()})));
}

Chain::Chain(AnnotationModel model)
    : Chain(std::move(model),
            {Step::kTokenize, Step::kTag, Step::kParse, Step::kEntities, Step::kLemmatize, Step::kPhrases},
            Fill::kGaps) {}

Chain::Chain(AnnotationModel model, std::vector<Step> steps, Fill fill)
    : model_(std::move(model)), steps_(std::move(steps)), fill_(fill) {
  for (const Step step : steps_) {
    if (fill != Fill::kAll || offers(step)) continue;
    throw UsageError(
        model_.network ? fmt::format("the model has not learned the step {}; leave it out of --chain", name_of(step))
                       : fmt::format("the step {} needs a model; use --lang de, --lang en or --model", name_of(step)));
  }
  std::erase_if(steps_, [&](Step step) { return !offers(step); });
}

bool Chain::offers(Step step) const {
  if (step == Step::kTokenize) return true;
  if (!model_.network) return false;
  const NetworkDesign& design = model_.network->design();
  if (step == Step::kTag) return !design.upos.empty();
  if (step == Step::kParse) return !design.relations.empty();
  if (step == Step::kEntities) return !design.entities.empty();
  return offers(Step::kTag) &&
         (step == Step::kLemmatize ? !model_.lemmatizer.empty() : offers(Step::kParse) && !model_.phrases.empty());
}

Fill Chain::fill_of(Step step) const { return std::ranges::count(steps_, step) > 0 ? fill_ : Fill::kNothing; }

void Chain::check_inputs(const Corpus& corpus) const {
  for (const Step step : steps_) {
    std::vector<std::string> missing;
    for (const Step input : inputs_of(step)) {
      const bool is_dropped = fill_of(Step::kTokenize) == Fill::kAll;
      if (fill_of(input) == Fill::kNothing && (is_dropped || !has_output_of(input, corpus)))
        missing.emplace_back(name_of(input));
    }
    if (!missing.empty())
      throw UsageError(fmt::format("the step {} lacks its input; add {} to --chain", name_of(step), listed(missing)));
  }
}

/// Phrases built on the dependencies of another scheme would be nonsense.
bool Chain::knows_relations(const Annotation& annotation) const {
  const std::vector<std::string>& relations = model_.network->design().relations;
  std::vector<bool> known;
  for (Symbol tag = 0; tag < annotation.tags.size(); ++tag) {
    known.push_back(tag == 0 || std::ranges::count(relations, annotation.tags[tag]) > 0);
  }
  return 5 * std::ranges::count_if(annotation.tokens, [&](const Token& token) { return !known[token.relation]; }) <=
         std::ssize(annotation.tokens);
}

void Chain::run(Corpus& corpus) const {
  run_model(corpus);
  if (!last_steps_.empty() && !has_output_of(Step::kTokenize, corpus))
    throw UsageError("a tagger needs tokens; add tokenize to --chain");
  for (const auto& step : last_steps_) step(corpus.annotation);
}

void Chain::run_model(Corpus& corpus) const {
  check_inputs(corpus);
  Annotation& annotation = corpus.annotation;
  if (fill_of(Step::kTokenize) == Fill::kAll) corpus.drop_annotation();
  if (repairs_tokens_) model_.tokenizer.repair_tokens(corpus);
  if (fill_of(Step::kTokenize) != Fill::kNothing) model_.tokenizer.tokenize(corpus);
  if (!model_.network) return;
  Fill phrases = fill_of(Step::kPhrases);
  if (phrases != Fill::kNothing && fill_of(Step::kParse) != Fill::kAll && !knows_relations(annotation)) {
    if (phrases == Fill::kAll) {
      throw UsageError(
          "the step phrases needs dependencies in the model's scheme, and the input has another; add parse to --chain, "
          "which replaces them");
    }
    phrases = Fill::kNothing;
    corpus.notes.emplace_back(
        "No phrases are added, as the dependencies follow another scheme than the model's; --chain parse,phrases "
        "replaces them.");
  }
  const PlainForms plain(annotation);
  model_.network->annotate(annotation, {fill_of(Step::kTag), fill_of(Step::kParse), fill_of(Step::kEntities)});
  if (fill_of(Step::kLemmatize) != Fill::kNothing) model_.lemmatizer.annotate(annotation, fill_of(Step::kLemmatize));
  if (phrases != Fill::kNothing) model_.phrases.annotate(annotation, phrases);
}

}  // namespace wortkern
