#include "wortkern/formats/tcf/pass_through.hpp"

#include <fmt/core.h>
#include <libxml/parser.h>
#include <libxml/tree.h>

#include <algorithm>
#include <memory>
#include <set>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/tcf/layer_writer.hpp"

namespace wortkern {
namespace {

const xmlChar* xml(const char* text) { return reinterpret_cast<const xmlChar*>(text); }

/// The child elements called `name`, or all.
std::vector<xmlNode*> children(xmlNode* parent, std::string_view name = {}) {
  std::vector<xmlNode*> found;
  for (xmlNode* node = xmlFirstElementChild(parent); node != nullptr; node = xmlNextElementSibling(node)) {
    if (name.empty() || name == reinterpret_cast<const char*>(node->name)) found.push_back(node);
  }
  return found;
}

std::string attribute(xmlNode* node, const char* name) {
  const std::unique_ptr<xmlChar, xmlFreeFunc> value(xmlGetProp(node, xml(name)), xmlFree);
  return value ? reinterpret_cast<const char*>(value.get()) : "";
}

void remove(xmlNode* node) {
  xmlUnlinkNode(node);
  xmlFreeNode(node);
}

/// Drops what only version 5 has.
void lower_version(xmlNode* layers, std::set<std::string>& lost) {
  for (const char* name : {"chunks", "topologicalFields"}) {
    for (xmlNode* layer : children(layers, name)) {
      remove(layer);
      lost.insert(name);
    }
  }
  for (xmlNode* layer : children(layers, "tokens")) {
    for (xmlNode* token : children(layer)) {
      xmlUnsetProp(token, xml("parts"));
      if (xmlUnsetProp(token, xml("surfaceForm")) == 0) lost.insert("surface forms");
    }
  }
  for (xmlNode* layer : children(layers, "morphology")) {
    if (xmlUnsetProp(layer, xml("tagset")) == 0) lost.insert("the tagset of morphology");
    for (xmlNode* analysis : children(layer)) {
      std::vector<xmlNode*> tags = children(analysis, "tag");
      std::ranges::stable_sort(tags, std::greater(),
                               [](xmlNode* tag) { return parse_number(attribute(tag, "score")).value_or(0); });
      for (xmlNode* tag : tags) {
        if (xmlUnsetProp(tag, xml("score")) == 0 || tags.size() > 1) lost.insert("scores and alternative analyses");
        if (tag != tags[0]) remove(tag);
      }
    }
  }
}

void raise_version(xmlNode* layers) {
  for (const char* name : {"morphology", "depparsing"}) {
    for (xmlNode* layer : children(layers, name)) {
      if (xmlHasProp(layer, xml("tagset")) == nullptr) xmlSetProp(layer, xml("tagset"), xml("unknown"));
    }
  }
}

std::vector<std::string_view> forms(const Corpus& corpus) {
  std::vector<std::string_view> all;
  for (const Document& document : corpus.documents) {
    for (const Sentence& sentence : corpus.sentences_of(document)) {
      for (const Token& token : corpus.annotation.tokens_of(sentence))
        all.push_back(corpus.annotation.symbols[token.form]);
    }
  }
  return all;
}

bool needs_spans(const Corpus& corpus) {
  return corpus.documents.size() > 1 || std::ranges::any_of(corpus.documents, [](const Document& document) {
           return !document.label.empty() || !document.group.empty() || !document.metadata.empty();
         });
}

struct Changes {
  bool converts = false;
  std::vector<std::string_view> names;
  std::string layers;
  std::string spans;
};

/// Where layers can be added without building a tree: in a well-formed file that says it is in UTF-8, and ends with
/// the end tags of TextCorpus and the root.
std::optional<std::size_t> end_of_layers(std::string_view file) {
  if (!file.starts_with(R"(<?xml version="1.0" encoding="UTF-8")")) return std::nullopt;
  for (const std::string_view end : {"D-Spin>", "TextCorpus>"}) {
    file = file.substr(0, file.find_last_not_of(" \t\r\n") + 1);
    const std::size_t start = file.rfind('<');
    if (!file.ends_with(end) || file[start + 1] != '/') return std::nullopt;
    file = file.substr(0, start);
  }
  return file.size();
}

/// New elements are spliced in as text, where a comment holds their place: copying nodes would recurse.
std::string edit(const Corpus& corpus, const Changes& changes, const char* version, std::set<std::string>& lost) {
  // The scan has refused any declaration of an entity.
  const std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> file(
      xmlReadMemory(corpus.tcf.data(), static_cast<int>(corpus.tcf.size()), nullptr, nullptr,
                    XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_NOWARNING | XML_PARSE_NOERROR),
      xmlFreeDoc);
  if (!file) throw InputError(corpus.source, 0, "cannot be read as XML");
  xmlNode* root = xmlDocGetRootElement(file.get());
  xmlNode* layers = children(root, "TextCorpus").at(0);
  xmlSetProp(root, xml("version"), xml(version));
  if (changes.converts) version == std::string_view("5") ? raise_version(layers) : lower_version(layers, lost);
  for (const std::string_view name : changes.names) std::ranges::for_each(children(layers, name), remove);
  std::vector<std::pair<std::string, const std::string*>> places;
  const auto hold_place = [&](xmlNode* parent, const std::string& content) {
    std::string mark = fmt::format("place {}", places.size());
    while (corpus.tcf.find(mark) != std::string::npos)
      mark += fmt::format(" {}", std::hash<std::string>()(corpus.tcf + mark));
    xmlAddChild(parent, xmlNewDocComment(file.get(), xml(mark.c_str())));
    places.emplace_back(fmt::format("<!--{}-->", mark), &content);
  };
  hold_place(layers, changes.layers);
  if (!changes.spans.empty()) {
    const std::vector<xmlNode*> given = children(layers, "textstructure");
    xmlNode* structure = given.empty() ? xmlNewChild(layers, layers->ns, xml("textstructure"), nullptr) : given[0];
    for (xmlNode* span : children(structure)) {
      if (attribute(span, "type").starts_with(kOwnSpan)) remove(span);
    }
    hold_place(structure, changes.spans);
  }
  xmlChar* bytes = nullptr;
  int size = 0;
  xmlDocDumpMemoryEnc(file.get(), &bytes, &size, "UTF-8");
  const std::unique_ptr<xmlChar, xmlFreeFunc> owner(bytes, xmlFree);
  if (!owner) throw std::bad_alloc();
  std::string result(reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size));
  for (const auto& [mark, content] : places) result.replace(result.find(mark), mark.size(), *content);
  return result;
}

}  // namespace

std::optional<std::string> pass_tcf_through(const Corpus& corpus, TcfVersion& version,
                                            std::vector<std::string>& losses) {
  TcfScan scan(corpus.source);
  parse_xml(corpus.tcf, corpus.source, scan);
  const Corpus original = assemble_tcf(scan);
  return pass_tcf_through(corpus, scan, original, version, losses);
}

std::optional<std::string> pass_tcf_through(const Corpus& corpus, const TcfScan& scan, const Corpus& original,
                                            TcfVersion& version, std::vector<std::string>& losses) {
  Changes changes{version != TcfVersion::kAsRead || scan.version == "0.3"};
  if (version == TcfVersion::kAsRead) version = scan.version.starts_with('5') ? TcfVersion::k5 : TcfVersion::k04;
  const char* number = version == TcfVersion::k5 ? "5" : "0.4";
  TcfLayerWriter before(original, version == TcfVersion::k5, &scan);
  TcfLayerWriter now(corpus, version == TcfVersion::k5, &scan);
  const bool same_text = before.text() == now.text();
  if (scan.token_ids.empty() ? !same_text : forms(corpus) != forms(original)) return std::nullopt;

  if (scan.token_ids.empty() != corpus.annotation.tokens.empty() || std::ranges::count(scan.token_ids, 0) > 0) {
    changes.names = {"tokens"};
    changes.layers = now.tokens();
  }
  for (const auto& [name, write] : TcfLayerWriter::kAnnotationLayers) {
    const std::string layer = (now.*write)();
    if (scan.version != "0.3" && layer == (before.*write)()) continue;
    changes.names.push_back(name);
    changes.layers += layer;
  }
  if (needs_spans(corpus) && now.spans(same_text) != before.spans(same_text)) changes.spans = now.spans(same_text);
  if (changes.names.empty() && changes.spans.empty() && !changes.converts) return corpus.tcf;

  const auto is_there = [&](std::string_view name) { return std::ranges::count(scan.layer_names, name) > 0; };
  if (!changes.converts && changes.spans.empty() && scan.version == number &&
      std::ranges::none_of(changes.names, is_there)) {
    if (const std::optional<std::size_t> end = end_of_layers(corpus.tcf))
      return fmt::format("{}{}{}", std::string_view(corpus.tcf).substr(0, *end), changes.layers,
                         std::string_view(corpus.tcf).substr(*end));
  }
  std::set<std::string> lost;
  std::string result = edit(corpus, changes, number, lost);
  if (!lost.empty())
    losses.push_back(fmt::format("Left out what TCF 0.4 cannot hold: {}.", listed({lost.begin(), lost.end()})));
  return result;
}

}  // namespace wortkern
