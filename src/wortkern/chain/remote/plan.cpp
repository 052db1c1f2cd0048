#include "wortkern/chain/remote/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>

#include "wortkern/base/error.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/language.hpp"

namespace wortkern {
namespace {

using namespace tcf_layer;

std::vector<Tool> own_tools() {
  const auto tool = [](const char* name, TcfLayers needs, TcfLayers makes) {
    return Tool{name, needs, makes, parse_step(name)};
  };
  return {tool("tokenize", kText, kTokens | kSentences), tool("tag", kTokens, kTags | kMorphology),
          tool("parse", kTokens, kDependencies),         tool("entities", kTokens, kEntities),
          tool("lemmatize", kTokens | kTags, kLemmas),   tool("phrases", kTokens | kTags | kDependencies, kPhrases)};
}

Tool tool_of(const Service& service) {
  // What a chain of WebLicht's makes shows only in its answers.
  const TcfLayers unknown = service.chain.empty() ? 0 : kAll & ~service.needs;
  return {.name = service.name(), .needs = service.needs, .makes = service.makes | unknown, .service = &service};
}

TcfLayers layers_after(const Tool& tool, TcfLayers before) {
  return ((tool.makes & kTokens) != 0 ? kText : before) | tool.makes;
}

std::string joined(const std::vector<std::string>& items) {
  std::string list;
  for (const std::string& item : items) (list += list.empty() ? "" : ",") += item;
  return list;
}

/// Finds chains in which each tool gives a later one something that it lacks.
class ChainFinder {
 public:
  ChainFinder(const std::vector<Tool>& tools, const std::string& language) : tools_(tools), language_(language) {}

  std::vector<std::vector<Tool>> chains_to(const Tool& goal) {
    found_.clear();
    steps_ = 0;
    extend({}, {&goal}, kText);
    return found_;
  }

 private:
  /// `waiting` are the tools still to be placed, the next one last.
  void extend(std::vector<Tool> chain, std::vector<const Tool*> waiting, TcfLayers layers) {
    constexpr std::size_t kMostChains = 1000;
    if (found_.size() == kMostChains || ++steps_ > 100 * kMostChains) return;
    while (!waiting.empty() && (waiting.back()->needs & ~layers) == 0) {
      layers = layers_after(chain.emplace_back(*waiting.back()), layers);
      waiting.pop_back();
    }
    if (waiting.empty()) {
      if (find_fault(chain, language_, kText).empty()) found_.push_back(std::move(chain));
      return;
    }
    const TcfLayers lacking = 1U << std::countr_zero(waiting.back()->needs & ~layers);
    for (const Tool& tool : tools_) {
      if ((tool.makes & ~tool.needs & lacking) == 0 || (tool.makes & layers & kTokens) != 0) continue;
      if (std::ranges::count(waiting, &tool) > 0) continue;
      waiting.push_back(&tool);
      extend(chain, waiting, layers);
      waiting.pop_back();
    }
  }

  const std::vector<Tool>& tools_;
  const std::string& language_;
  std::vector<std::vector<Tool>> found_;
  std::size_t steps_ = 0;
};

void list_chains_for(const std::vector<Service>& services, const std::string& language, std::vector<ListedChain>& all) {
  std::vector<Tool> tools = own_tools();
  if (!AnnotationModel::is_built_in(language)) tools.resize(1);
  for (const Service& service : services) {
    if (service.speaks(language)) tools.push_back(tool_of(service));
  }
  const auto add = [&](const std::vector<Tool>& chain) {
    std::vector<std::string> names;
    TcfLayers layers = kText;
    for (const Tool& tool : chain) {
      names.push_back(tool.name);
      layers = layers_after(tool, layers);
    }
    all.push_back({language, joined(names), joined(tcf_layer_names(layers & ~kText))});
  };
  ChainFinder finder(tools, language);
  for (const Tool& goal : tools) {
    if (goal.service == nullptr) continue;
    std::ranges::for_each(finder.chains_to(goal), add);
    for (const Tool& next : tools) {  // no chain needs a converter, as we write TCF ourselves
      if (goal.makes == kText && next.service != nullptr && find_fault({goal, next}, language, kText).empty())
        add({goal, next});
    }
  }
}

}  // namespace

Tool find_tool(const ChainLink& link, const std::vector<Service>& services) {
  if (link.tagger) return {.name = link.name, .needs = kTokens, .makes = kTags, .tagger = link.tagger};
  std::vector<std::string> known;
  for (const Tool& tool : own_tools()) {
    if (tool.name == link.name) return tool;
    known.push_back(tool.name);
  }
  std::vector<std::string> meant;
  const Service* found = nullptr;
  for (const Service& service : services) {
    if (service.name() == link.name) return tool_of(service);
    known.push_back(service.name());
    if (link.name.empty() || (service.id != link.name && service.category != link.name)) continue;
    meant.push_back(service.name());
    found = &service;
  }
  if (meant.size() == 1) return tool_of(*found);
  if (meant.empty()) throw UsageError(fmt::format("unknown step '{}'; the steps are {}", link.name, listed(known, 50)));
  throw UsageError(fmt::format("'{}' fits {}; name one of them in full", link.name, listed(meant)));
}

std::string find_fault(const std::vector<Tool>& chain, const std::string& language, TcfLayers given) {
  bool has_remote_tokens = false;
  for (const Tool& tool : chain) {
    const Service* service = tool.service;
    if (service != nullptr && !service->speaks(language)) {
      if (language.empty()) return "the language could not be guessed; name it with --lang";
      std::vector<std::string> names;
      for (const std::string& code : service->languages) names.push_back(language_name(code));
      return fmt::format("{} is for {}, not for {}; --lang names the language of the texts", tool.name, listed(names),
                         language_name(language));
    }
    if (service != nullptr && service->input_type != kTcfType) {
      if (service->input_type != kPlainTextType)
        return fmt::format("{} takes {}, but only text and TCF are sent; leave it out", tool.name, service->input_type);
      if (&tool != chain.data()) return fmt::format("{} takes plain text; put it first in --chain", tool.name);
    }
    if (const TcfLayers lacking = tool.needs & ~given; lacking != 0) {
      return fmt::format("{} needs {}, which nothing before it makes; add a step for that to --chain, as --list shows",
                         tool.name, listed(tcf_layer_names(lacking)));
    }
    if ((tool.makes & kTokens) != 0 && &tool != chain.data() && (&tool - 1)->makes != kText)
      return fmt::format("{} finds tokens anew, and would undo the steps before it; put it first in --chain",
                         tool.name);
    if (tool.makes == kSentences && !has_remote_tokens)
      return fmt::format("{} finds sentences; put it right after a service that finds only tokens", tool.name);
    has_remote_tokens = service != nullptr && (tool.makes & kTokens) != 0 && (tool.makes & kSentences) == 0;
    given = layers_after(tool, given);
  }
  if (chain.empty() || chain.back().makes == kText)
    return "the chain adds no layer; name its steps with --chain, as --list shows";
  return {};
}

std::vector<ListedChain> list_chains(const std::string& services_file, const std::string& language) {
  const std::vector<Service> services = read_service_list(services_file);
  std::set<std::string> languages;
  for (const Service& service : services) languages.insert(service.languages.begin(), service.languages.end());
  std::vector<ListedChain> all;
  for (const std::string& code : language.empty() ? languages : std::set{language})
    list_chains_for(services, code, all);
  return all;
}

}  // namespace wortkern
