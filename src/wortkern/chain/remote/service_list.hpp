#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wortkern/chain/remote/options.hpp"
#include "wortkern/chain/remote/tcf_layers.hpp"

namespace wortkern {

inline constexpr std::string_view kTcfType = "text/tcf+xml";
inline constexpr std::string_view kPlainTextType = "text/plain";

/// A remote tool, or a whole chain of WebLicht's.
struct Service {
  std::string category;
  std::string id;
  std::vector<std::string> languages;  ///< none for any
  std::string input_type{kTcfType};
  bool takes_version_5 = false;
  TcfLayers needs = 0;
  TcfLayers makes = 0;  ///< for a chain, those that it surely makes
  std::string url;      ///< with its query
  std::string chain;    ///< the content of the chain file
  std::string key;

  std::string name() const { return id.empty() ? category : category + ':' + id; }
  bool speaks(const std::string& language) const;
  bool tokenizes() const { return (makes & ~needs & tcf_layer::kTokens) != 0; }
};

/// The XSD of a service list.
std::string_view services_schema();

/// Throws InputError.
std::vector<Service> read_service_list(const std::string& path);

/// The service "weblicht". Throws InputError for a bad file, and UsageError if the key is missing or would travel
/// unencrypted.
Service read_weblicht_chain(const RemoteOptions& options);

}  // namespace wortkern
