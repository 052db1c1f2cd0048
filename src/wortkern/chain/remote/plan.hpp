#pragma once

#include <optional>
#include <string>
#include <vector>

#include "wortkern/chain/chain.hpp"
#include "wortkern/chain/remote/options.hpp"
#include "wortkern/chain/remote/service_list.hpp"

// Which chains of our steps and of services can work.
namespace wortkern {

/// One of a step, a tagger and a service.
struct Tool {
  std::string name;
  TcfLayers needs = 0;
  TcfLayers makes = 0;
  std::optional<Step> step;
  std::function<void(Annotation&)> tagger;
  const Service* service = nullptr;
};

/// A service goes by "category:id", or by either part if that is unique. Throws UsageError.
Tool find_tool(const ChainLink& link, const std::vector<Service>& services);

/// Why the chain cannot work on input with the layers `given`, and the remedy; empty if it can.
std::string find_fault(const std::vector<Tool>& chain, const std::string& language, TcfLayers given);

struct ListedChain {
  std::string language;
  std::string chain;   ///< as --chain takes it
  std::string layers;  ///< that it makes
};

/// For each service, the chains that lead to it from plain text, up to 1,000. Without a language, for all in the list.
std::vector<ListedChain> list_chains(const std::string& services_file, const std::string& language);

}  // namespace wortkern
