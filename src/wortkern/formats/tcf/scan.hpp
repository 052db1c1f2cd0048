#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/formats/xml_events.hpp"

namespace wortkern {

inline constexpr std::string_view kTcfSpace = "http://www.dspin.de/data/textcorpus";
/// The types of our text spans start so.
inline constexpr std::string_view kOwnSpan = "wortkern:";
/// In `morphology`, the feature that holds UPOS, and the one that holds features without names.
inline constexpr std::string_view kUposFeature = "UPOS";
inline constexpr std::string_view kNamelessFeature = "morph";

/// Gathers the layers with their references unresolved, as they may come in any order.
class TcfScan : public XmlHandler {
 public:
  struct Item {
    Span tokens;     ///< in `references`
    Span governors;  ///< in `references`
    Symbol value = 0;
    Symbol extra = 0;  ///< a constituent's edge, an analysis's UPOS, or the item's ID
    std::int32_t parent = kRoot;
    std::uint32_t line = 0;
  };
  struct OwnDocument {
    Symbol first_token = 0;
    std::optional<std::size_t> start;  ///< in code points
    std::optional<std::size_t> end;
    std::vector<std::pair<std::string, std::string>> fields;
  };

  explicit TcfScan(std::string name) { corpus.source = std::move(name); }
  bool start(const XmlTag& tag) override;
  void end(std::string_view name, std::string_view content) override;

  Corpus corpus;  ///< with the forms of its tokens, and all symbols
  std::string version;
  std::string text;
  std::vector<std::string> layer_names;  ///< of those that are modelled, even if they are empty
  bool has_corpus = false;
  bool has_entities = false;
  bool allows_governors = false;
  std::string phrase_tagset;
  std::string relation_tagset;
  std::string entity_tagset;
  std::string feature_tagset;

  SymbolTable ids;
  std::vector<Symbol> token_ids;
  std::vector<Symbol> empty_token_ids;
  std::vector<Symbol> references;
  std::vector<Item> contractions;
  std::vector<Item> sentences;
  std::vector<Item> sentence_names;
  std::vector<Item> tags;
  std::vector<Item> lemmas;
  std::vector<Item> entities;
  std::vector<Item> analyses;
  std::vector<Item> dependencies;
  std::vector<Item> constituents;
  std::vector<OwnDocument> documents;

 private:
  enum class Layer : std::uint8_t {
    kOther,
    kText,
    kTokens,
    kSentences,
    kTags,
    kLemmas,
    kEntities,
    kMorphology,
    kDependencies,
    kParsing,
    kStructure
  };

  void start_layer(const XmlTag& tag);
  void start_item(const XmlTag& tag);
  void start_analysis_part(const XmlTag& tag);
  void start_span(const XmlTag& tag);
  void end_analysis_part(std::string_view name, std::string_view content);
  Item& add(std::vector<Item>& items, const XmlTag& tag);
  Span refer(std::string_view list);
  void not_modelled(std::string_view what);

  int depth_ = 0;
  bool in_corpus_ = false;
  Layer layer_ = Layer::kOther;
  Item* item_ = nullptr;  ///< the last one that was added
  std::int32_t open_constituent_ = kRoot;
  std::string key_;  ///< of the open feature or text span
  std::string features_;
  Symbol upos_ = 0;
  double score_ = 0;
  std::optional<double> best_score_;
};

/// Resolves the references and takes the corpus. `TcfScan::token_ids` stay in the order of its tokens.
Corpus assemble_tcf(TcfScan& scan);

}  // namespace wortkern
