#include "wortkern/chain/remote/service_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/chain/remote/http_client.hpp"
#include "wortkern/corpus/language.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/formats/xml_events.hpp"
#include "wortkern/formats/xml_schema.hpp"

namespace wortkern {
namespace {

std::vector<std::string> items_of(std::string_view list) {
  std::vector<std::string> items;
  while (!list.empty()) {
    if (const std::string_view item = trim(take_until(list, ',')); !item.empty()) items.emplace_back(item);
  }
  return items;
}

/// Lists may name languages that we do not know.
std::string language_code(const std::string& name) {
  try {
    return parse_language(name);
  } catch (const UsageError&) {
    return name;
  }
}

class ListReader : public XmlHandler {
 public:
  explicit ListReader(std::string path) : path_(std::move(path)) {}

  bool start(const XmlTag& tag) override {
    if (tag.name == "tool_group") {
      category_ = tag["category"];
    } else if (tag.name == "tool") {
      tool_ = {.category = category_, .id = std::string(tag["id"])};
      query_.clear();
      if (std::ranges::count(services, tool_.name(), &Service::name) > 0)
        throw InputError(path_, tag.line, fmt::format("two tools are called {}; give each its own id", tool_.name()));
    } else if (tag.name == "input_features") {
      for (const std::string& language : items_of(tag["lang"])) tool_.languages.push_back(language_code(language));
      if (std::string_view type = tag["mime_type"]; !type.empty()) tool_.input_type = trim(take_until(type, ';'));
      tool_.takes_version_5 = trim(tag["version"]).starts_with('5');
      tool_.needs = layers_of(tag);
    } else if (tag.name == "output_features") {
      tool_.makes = layers_of(tag);
    }
    return true;
  }

  void end(std::string_view name, std::string_view text) override {
    if (name == "url") tool_.url = trim(text);
    if (name == "url_params") query_ = trim(text);
    if (name != "tool") return;
    if (query_.starts_with('?')) query_.erase(0, 1);
    if (!query_.empty() && !tool_.url.ends_with('?')) tool_.url += tool_.url.find('?') == std::string::npos ? '?' : '&';
    for (const char byte : query_) tool_.url += byte == ' ' ? "%20" : std::string(1, byte);
    tool_.makes &= ~(tool_.needs & tcf_layer::kSegments);
    services.push_back(std::exchange(tool_, {}));
  }

  std::vector<Service> services;

 private:
  TcfLayers layers_of(const XmlTag& tag) const {
    TcfLayers layers = 0;
    for (const std::string& name : items_of(tag["type_description"])) {
      if (tcf_layer_named(name) == 0) {
        throw InputError(
            path_, tag.line,
            fmt::format("unknown layer '{}'; the layers are {}", name, listed(tcf_layer_names(tcf_layer::kAll))));
      }
      layers |= tcf_layer_named(name);
    }
    return layers;
  }

  std::string path_;
  std::string category_;
  std::string query_;
  Service tool_;
};

struct ChainReader : XmlHandler {
  bool start(const XmlTag& tag) override {
    has_tool = has_tool || tag.name == "ToolInChain";
    if (tag.name == "Parameter" && tag["name"] == "lang" && language.empty()) language = tag["value"];
    return true;
  }
  void end(std::string_view /*name*/, std::string_view /*text*/) override {}

  bool has_tool = false;
  std::string language;
};

}  // namespace

bool Service::speaks(const std::string& language) const {
  return languages.empty() || std::ranges::count(languages, language) > 0;
}

std::vector<Service> read_service_list(const std::string& path) {
  const std::string bytes = ByteSource::open(path).read_all();
  validate_xml(bytes, path, services_schema(), "services.xsd");
  ListReader reader(path);
  parse_xml(bytes, path, reader);
  return std::move(reader.services);
}

Service read_weblicht_chain(const RemoteOptions& options) {
  Service service{.category = "weblicht", .url = options.weblicht_url, .key = options.weblicht_key};
  service.chain = ByteSource::open(options.weblicht_chain).read_all();
  ChainReader reader;
  parse_xml(service.chain, options.weblicht_chain, reader);
  if (!reader.has_tool)
    throw InputError(options.weblicht_chain, 0, "has no <ToolInChain>; name a chain that was downloaded from WebLicht");
  if (!reader.language.empty()) service.languages = {language_code(reader.language)};
  if (const char* key = std::getenv("WEBLICHT_API_KEY"); key != nullptr && service.key.empty()) service.key = trim(key);
  if (service.key.empty()) throw UsageError("--weblicht-chain needs your key in the variable WEBLICHT_API_KEY");
  if (!service.url.starts_with("https://") && !is_loopback_url(service.url))
    throw UsageError("--weblicht-url must start with https://, or the key would travel unencrypted");
  if (options.weblicht_input == WeblichtInput::kText) service.input_type = kPlainTextType;
  (options.weblicht_input == WeblichtInput::kTokens ? service.needs : service.makes) = tcf_layer::kTokens;
  return service;
}

}  // namespace wortkern
