#include "wortkern/formats/tcf/scan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

constexpr int kLayerDepth = 3;

/// Some services write the tag $. as \$.
std::string unescaped(std::string_view tag) {
  std::string plain(trim(tag));
  if (const std::size_t at = plain.find("\\$"); at != std::string::npos) plain.erase(at, 1);
  return plain;
}

}  // namespace

Span TcfScan::refer(std::string_view list) {
  const auto begin = static_cast<std::uint32_t>(references.size());
  while (!list.empty()) {
    if (const std::string_view id = take_until(list, ' '); !id.empty()) references.push_back(ids.intern(id));
  }
  return {begin, static_cast<std::uint32_t>(references.size())};
}

TcfScan::Item& TcfScan::add(std::vector<Item>& items, const XmlTag& tag) {
  std::string_view tokens = tag[layer_ == Layer::kDependencies ? "depIDs" : "tokenIDs"];
  if (tokens.empty()) tokens = tag[layer_ == Layer::kDependencies ? "depID" : "tokID"];  // version 0.3
  item_ = &items.emplace_back(Item{.tokens = refer(tokens), .line = static_cast<std::uint32_t>(tag.line)});
  return *item_;
}

void TcfScan::not_modelled(std::string_view what) {
  constexpr std::size_t kMostNames = 100;
  if (corpus.tcf_only.size() < kMostNames && std::ranges::count(corpus.tcf_only, what) == 0)
    corpus.tcf_only.emplace_back(what);
}

bool TcfScan::start(const XmlTag& tag) {
  if (++depth_ == 1) {
    if (tag.name != "D-Spin") {
      throw InputError(
          corpus.source, tag.line,
          fmt::format("the root element is <{}>, but that of TCF is <D-Spin>; name the right format with --from",
                      tag.name));
    }
    version = tag["version"];
  } else if (depth_ == 2) {
    in_corpus_ = tag.name == "TextCorpus";
    has_corpus = has_corpus || in_corpus_;
    if (in_corpus_) corpus.language = tag["lang"];
    if (!in_corpus_ && tag.name != "MetaData") not_modelled(tag.name);
  } else if (!in_corpus_) {
    not_modelled("MetaData");
  } else if (depth_ == kLayerDepth) {
    start_layer(tag);
  } else {
    start_item(tag);
  }
  return true;
}

void TcfScan::start_layer(const XmlTag& tag) {
  static constexpr auto kNames =
      std::to_array<std::string_view>({"", "text", "tokens", "sentences", "POStags", "lemmas", "namedEntities",
                                       "morphology", "depparsing", "parsing", "textstructure"});
  const auto* found = std::ranges::find(kNames, tag.name);
  const bool is_known =
      found != kNames.end() && (tag.space.empty() || tag.space.find("dspin.de/data") != std::string_view::npos);
  layer_ = is_known ? static_cast<Layer>(found - kNames.begin()) : Layer::kOther;
  item_ = nullptr;
  if (layer_ == Layer::kOther) not_modelled(tag.name);
  if (is_known && std::ranges::count(layer_names, tag.name) == 0) layer_names.emplace_back(tag.name);
  if (layer_ == Layer::kTags) corpus.annotation.tagset = tag["tagset"];
  if (layer_ == Layer::kParsing) phrase_tagset = tag["tagset"];
  if (layer_ == Layer::kMorphology) feature_tagset = tag["tagset"];
  if (layer_ == Layer::kEntities) {
    has_entities = true;
    entity_tagset = tag["type"];
  }
  if (layer_ == Layer::kDependencies) {
    relation_tagset = tag["tagset"];
    allows_governors = tag["multigovs"] == "true" || tag["multigovs"] == "1";
  }
}

void TcfScan::start_item(const XmlTag& tag) {
  Annotation& annotation = corpus.annotation;
  if (tag.name == "tokenRef") {  // version 0.3
    if (item_ != nullptr && item_->tokens.end == references.size()) item_->tokens.end = refer(tag["tokID"]).end;
  } else if (layer_ == Layer::kTokens && tag.name == "token") {
    token_ids.push_back(ids.intern(tag["ID"]));
    if (const std::string_view parts = tag["parts"]; !parts.empty()) {
      contractions.push_back({.tokens = refer(parts), .value = annotation.symbols.intern(tag["surfaceForm"])});
    }
  } else if (layer_ == Layer::kSentences && tag.name == "sentence") {
    add(sentences, tag).extra = annotation.symbols.intern(tag["ID"]);
  } else if (layer_ == Layer::kTags && tag.name == "tag") {
    add(tags, tag);
  } else if (layer_ == Layer::kLemmas && tag.name == "lemma") {
    add(lemmas, tag).extra = ids.intern(tag["ID"]);
  } else if (layer_ == Layer::kEntities && tag.name == "entity") {
    add(entities, tag).value = annotation.symbols.intern(tag["class"]);
  } else if (layer_ == Layer::kDependencies && tag.name == "dependency") {
    add(dependencies, tag).value = annotation.intern_tag(tag["func"]);
    item_->governors = refer(tag["govIDs"].empty() ? tag["govID"] : tag["govIDs"]);
  } else if (layer_ == Layer::kDependencies && tag.name == "emptytok") {
    empty_token_ids.push_back(ids.intern(tag["ID"]));
    not_modelled("empty tokens");
  } else if (layer_ == Layer::kParsing && tag.name == "constituent") {
    add(constituents, tag).value = annotation.intern_tag(unescaped(tag["cat"]));
    item_->extra = annotation.intern_tag(tag["edge"]);
    item_->parent = std::exchange(open_constituent_, static_cast<std::int32_t>(constituents.size()) - 1);
  } else if (layer_ == Layer::kParsing && tag.name == "cref") {
    not_modelled("secondary edges");
  } else if (layer_ == Layer::kMorphology) {
    start_analysis_part(tag);
  } else if (layer_ == Layer::kStructure) {
    start_span(tag);
  }
}

void TcfScan::start_analysis_part(const XmlTag& tag) {
  if (tag.name == "analysis") {
    add(analyses, tag);
    best_score_.reset();
  } else if (tag.name == "tag") {
    if (best_score_) not_modelled("alternative analyses");
    score_ = parse_number(tag["score"]).value_or(0);
    features_.clear();
    upos_ = 0;
  } else if (tag.name == "segmentation") {
    not_modelled("segmentation");
  }
  key_ = tag.name == "f" ? tag["name"] : "";
}

void TcfScan::end_analysis_part(std::string_view name, std::string_view content) {
  if (name == "f" && key_ == kUposFeature) {
    upos_ = corpus.annotation.intern_tag(content);
  } else if (name == "f" && !key_.empty() && !content.empty()) {
    if (!features_.empty()) features_ += '|';
    if (key_ != kNamelessFeature) (features_ += key_) += '=';
    features_ += content;
  } else if (name == "tag" && item_ != nullptr && (!best_score_ || score_ > *best_score_)) {
    best_score_ = score_;
    item_->value = corpus.annotation.symbols.intern(features_);
    item_->extra = upos_;
  }
  key_.clear();
}

void TcfScan::start_span(const XmlTag& tag) {
  const std::string_view type = tag["type"];
  key_ = type.starts_with(kOwnSpan) ? type.substr(kOwnSpan.size()) : "";
  if (key_.empty()) {
    not_modelled("textstructure");
  } else if (depth_ == kLayerDepth + 1 && key_ == "document") {
    documents.push_back({ids.intern(tag["start"]), parse_count(tag["startChar"]), parse_count(tag["endChar"])});
    key_.clear();
  } else if (depth_ == kLayerDepth + 1) {
    sentence_names.push_back({.tokens = refer(tag["start"])});
  }
}

void TcfScan::end(std::string_view name, std::string_view content) {
  const int depth = depth_--;
  if (!in_corpus_ || depth < kLayerDepth) return;
  Annotation& annotation = corpus.annotation;
  if (layer_ == Layer::kText) {
    text += content;
  } else if (layer_ == Layer::kTokens && name == "token") {
    annotation.tokens.push_back({.form = annotation.symbols.intern(trim(content).empty() ? content : trim(content))});
  } else if (layer_ == Layer::kTags && name == "tag") {
    tags.back().value = annotation.intern_tag(unescaped(content));
  } else if (layer_ == Layer::kLemmas && name == "lemma") {
    lemmas.back().value = annotation.symbols.intern(trim(content));
  } else if (layer_ == Layer::kParsing && name == "constituent") {
    open_constituent_ = constituents[open_constituent_].parent;
  } else if (layer_ == Layer::kMorphology) {
    end_analysis_part(name, trim(content));
  } else if (layer_ == Layer::kStructure && !key_.empty()) {
    if (depth == kLayerDepth + 1 && !sentence_names.empty())
      sentence_names.back().value = annotation.symbols.intern(content);
    if (depth > kLayerDepth + 1 && !documents.empty()) documents.back().fields.emplace_back(key_, content);
    key_.clear();
  }
}

}  // namespace wortkern
