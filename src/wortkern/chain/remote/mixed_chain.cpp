#include "wortkern/chain/remote/mixed_chain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/chain/remote/dispatch.hpp"
#include "wortkern/chain/remote/plan.hpp"

namespace wortkern {
namespace {

using Stage = std::function<void(Corpus&)>;

/// Our lemmas and phrases are learned on our tags, so where the corpus has no UPOS, they come from those.
void run_on_own_tags(const Chain& tagger, const Chain& chain, Corpus& corpus) {
  Annotation& annotation = corpus.annotation;
  if (std::ranges::any_of(annotation.tokens, &Token::upos)) return chain.run(corpus);
  const std::vector<Token> given = annotation.tokens;
  const std::string tagset = annotation.tagset;
  tagger.run(corpus);
  chain.run(corpus);
  annotation.tagset = tagset;
  for (std::size_t i = 0; i < given.size(); ++i) {
    annotation.tokens[i].upos = 0;
    annotation.tokens[i].xpos = given[i].xpos;
    annotation.tokens[i].features = given[i].features;
  }
}

Stage own_stage(const AnnotationModel& model, const std::vector<Step>& steps) {
  Chain chain(model, steps, Fill::kAll);
  const auto has = [&](Step step) { return std::ranges::count(steps, step) > 0; };
  if (has(Step::kTag) || (!has(Step::kLemmatize) && !has(Step::kPhrases)))
    return [chain](Corpus& corpus) { chain.run(corpus); };
  return [tagger = Chain(model, {Step::kTag}, Fill::kAll), chain](Corpus& corpus) {
    run_on_own_tags(tagger, chain, corpus);
  };
}

std::vector<Stage> make_stages(const std::vector<Tool>& tools, const AnnotationModel& model,
                               const RequestOptions& options, const ResumeStore& store) {
  std::vector<Stage> stages;
  for (auto tool = tools.begin(); tool != tools.end();) {
    if (tool->tagger) {
      stages.emplace_back([tagger = tool++->tagger](Corpus& corpus) { tagger(corpus.annotation); });
    } else if (tool->step) {
      std::vector<Step> steps;
      for (; tool != tools.end() && tool->step; ++tool) steps.push_back(*tool->step);
      stages.push_back(own_stage(model, steps));
    } else {
      // A converter, a tokenizer and a sentence splitter hand one document on.
      std::vector<Service> services{*tool++->service};
      for (; tool != tools.end() && tool->service != nullptr; ++tool) {
        if (!tool->service->tokenizes() && tool->makes != tcf_layer::kSentences) break;
        services.push_back(*tool->service);
      }
      if (services.back().makes == tcf_layer::kText) continue;  // we make TCF from text ourselves
      if (std::ranges::any_of(services, &Service::tokenizes)) stages.push_back(own_stage(model, {Step::kTokenize}));
      stages.emplace_back([services, &options, &store](Corpus& c) { run_services(services, c, options, store); });
    }
  }
  return stages;
}

}  // namespace

void run_mixed_chain(Corpus& corpus, const AnnotateOptions& options, const ResumeStore& store) {
  const RemoteOptions& remote = options.remote;
  std::vector<Service> services = remote.services.empty() ? std::vector<Service>() : read_service_list(remote.services);
  std::vector<ChainLink> links = remote.chain;
  ModelChoice choice = options.model;
  const TcfLayers given = tcf_layers_in(corpus);
  if (!remote.weblicht_chain.empty()) {
    const Service& chain = services.emplace_back(read_weblicht_chain(remote));
    if (choice.language.empty() && !chain.languages.empty()) choice.language = chain.languages[0];
    if (std::ranges::count(links, chain.name(), &ChainLink::name) == 0) {
      links.insert(links.begin(), {chain.name()});
      if ((chain.needs & ~given) != 0) links.insert(links.begin(), {"tokenize"});
    }
  }
  std::vector<Tool> tools;
  for (const ChainLink& link : links) tools.push_back(find_tool(link, services));

  std::vector<std::string> notes;  // they speak of our models, which a chain of services does not need
  AnnotationModel model = choose_model(choice, corpus, notes);
  model.tokenizer.configure(options.tokenizer);
  if (choice.language.empty() && !model.language.empty() && !notes.empty()) options.on_note(notes[0]);
  if (!model.language.empty()) corpus.language = model.language;
  if (const std::string fault = find_fault(tools, model.language, given); !fault.empty()) throw UsageError(fault);
  const std::vector<Stage> stages = make_stages(tools, model, remote.requests, store);

  if (options.repair_tokens) model.tokenizer.repair_tokens(corpus);
  if (!store.is_empty()) options.on_note(fmt::format("Resuming with the answers in {}.", store.folder().string()));
  try {
    for (const Stage& stage : stages) stage(corpus);
  } catch (const std::runtime_error&) {
    if (!store.is_empty())
      options.on_note(fmt::format("The answers so far are in {}; the same command resumes.", store.folder().string()));
    throw;
  }
}

}  // namespace wortkern
