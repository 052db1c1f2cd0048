#include "wortkern/formats/tcf/layer_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "wortkern/corpus/code_points.hpp"
#include "wortkern/corpus/lemma.hpp"
#include "wortkern/formats/tcf/tagsets.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/formats/treebanks/contents.hpp"

namespace wortkern {
namespace {

constexpr std::string_view kBetweenDocuments = "\n\n";

}  // namespace

const std::array<TcfLayerWriter::Layer, 7> TcfLayerWriter::kAnnotationLayers{{
    {"sentences", &TcfLayerWriter::sentences},
    {"POStags", &TcfLayerWriter::tags},
    {"lemmas", &TcfLayerWriter::lemmas},
    {"morphology", &TcfLayerWriter::morphology},
    {"namedEntities", &TcfLayerWriter::entities},
    {"depparsing", &TcfLayerWriter::dependencies},
    {"parsing", &TcfLayerWriter::phrases},
}};

template <class Visit>
void TcfLayerWriter::for_each_token(const Visit& visit) const {
  for (const Sentence* sentence : sentences_) {
    for (std::uint32_t i = sentence->tokens.begin; i < sentence->tokens.end; ++i) visit(i, annotation_.tokens[i]);
  }
}

TcfLayerWriter::TcfLayerWriter(const Corpus& corpus, bool version_5, const TcfScan* origin)
    : corpus_(corpus),
      annotation_(corpus.annotation),
      version_5_(version_5),
      origin_(origin),
      ids_(corpus.annotation.tokens.size()) {
  for (const Document& document : corpus.documents) {
    for (const Sentence& sentence : corpus.sentences_of(document)) {
      if (!sentence.tokens.empty()) sentences_.push_back(&sentence);
    }
  }
  std::size_t place = 0;
  for_each_token([&](std::uint32_t i, const Token& token) {
    const Symbol given = origin != nullptr && place < origin->token_ids.size() ? origin->token_ids[place] : 0;
    ids_[i] = given != 0 ? std::string(origin->ids[given]) : fmt::format("t_{}", place);
    has_xpos_ = has_xpos_ || token.xpos != 0;
    ++place;
  });
}

void TcfLayerWriter::escape(std::string_view text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char byte = text[i];
    const bool is_no_character =
        byte == '\xEF' && (text.substr(i, 3) == "\xEF\xBF\xBE" || text.substr(i, 3) == "\xEF\xBF\xBF");
    if (is_no_character || (static_cast<unsigned char>(byte) < ' ' && byte != '\t' && byte != '\n' && byte != '\r')) {
      out_ += "\uFFFD";
      ++replaced_;
      i += is_no_character ? 2 : 0;
    } else if (byte == '&' || byte == '<') {
      out_ += byte == '&' ? "&amp;" : "&lt;";
    } else if (byte == '>' || byte == '"') {
      out_ += byte == '>' ? "&gt;" : "&quot;";
    } else if (byte == '\r') {
      out_ += "&#13;";
    } else {
      out_ += byte;
    }
  }
}

void TcfLayerWriter::attribute(std::string_view name, std::string_view value) {
  ((out_ += ' ') += name) += "=\"";
  escape(value);
  out_ += '"';
}

void TcfLayerWriter::references(std::string_view name, Span tokens) {
  std::string list;
  for (std::uint32_t i = tokens.begin; i < tokens.end; ++i) (list += i == tokens.begin ? "" : " ") += ids_[i];
  attribute(name, list);
}

void TcfLayerWriter::leaf(std::string_view element, std::uint32_t token, std::string_view content,
                          std::string_view id) {
  if (content.empty()) return;
  (out_ += "      <") += element;
  if (!id.empty()) attribute("ID", id);
  attribute("tokenIDs", ids_[token]);
  out_ += '>';
  escape(content);
  ((out_ += "</") += element) += ">\n";
}

std::string TcfLayerWriter::layer(std::string_view name, std::string_view attribute_name, std::string_view value,
                                  std::string_view more) {
  const std::string content = std::exchange(out_, {});
  if (content.empty()) return {};
  out_ = fmt::format("    <{} xmlns=\"{}\"{}", name, kTcfSpace, more);
  if (!attribute_name.empty()) attribute(attribute_name, value.empty() ? "unknown" : value);
  return fmt::format("{}>{}{}{}</{}>\n", std::exchange(out_, {}), name == "text" ? "" : "\n", content,
                     name == "text" ? "" : "    ", name);
}

std::string TcfLayerWriter::text() {
  for (const Document& document : corpus_.documents) {
    if (&document != corpus_.documents.data()) out_ += kBetweenDocuments;
    escape(document.text);
  }
  return layer("text");
}

std::string TcfLayerWriter::tokens() {
  // A file that is passed through keeps its own text, which may differ.
  const bool has_offsets = origin_ == nullptr || origin_->token_ids.empty();
  bool all_have_offsets = has_offsets;
  std::size_t start = 0;
  for (const Document& document : corpus_.documents) {
    for_each_range(corpus_, document, start, [&](const Surface& surface, std::optional<CodePointRange> range) {
      all_have_offsets = all_have_offsets && range;
      for (std::uint32_t i = surface.tokens.begin; i < surface.tokens.end; ++i) {
        out_ += "      <token";
        attribute("ID", ids_[i]);
        if (has_offsets && range) out_ += fmt::format(R"( start="{}" end="{}")", range->begin, range->end);
        if (version_5_ && surface.contraction != nullptr && i == surface.tokens.begin) {
          attribute("surfaceForm", surface.form);
          references("parts", surface.tokens);
        }
        out_ += '>';
        escape(annotation_.symbols[annotation_.tokens[i].form]);
        out_ += "</token>\n";
      }
    });
    start += count_code_points(document.text) + kBetweenDocuments.size();
  }
  return layer("tokens", {}, {}, all_have_offsets ? R"( charOffsets="true")" : "");
}

std::string TcfLayerWriter::sentences() {
  for (std::size_t i = 0; i < sentences_.size(); ++i) {
    out_ += fmt::format("      <sentence ID=\"s_{}\"", i);
    references("tokenIDs", sentences_[i]->tokens);
    out_ += "/>\n";
  }
  return layer("sentences");
}

std::string TcfLayerWriter::tags() {
  for_each_token(
      [&](std::uint32_t i, const Token& t) { leaf("tag", i, annotation_.tags[has_xpos_ ? t.xpos : t.upos]); });
  return layer("POStags", "tagset", has_xpos_ ? tagset_of(annotation_) : "upos");
}

std::string TcfLayerWriter::lemmas() {
  std::unordered_map<std::string_view, std::string_view> lemma_ids;  // other layers may refer to them
  for (std::size_t i = 0; origin_ != nullptr && i < origin_->lemmas.size(); ++i) {
    const TcfScan::Item& item = origin_->lemmas[i];
    if (item.extra != 0 && !item.tokens.empty())
      lemma_ids[origin_->ids[origin_->references[item.tokens.begin]]] = origin_->ids[item.extra];
  }
  for_each_token([&](std::uint32_t i, const Token& token) {
    const auto id = lemma_ids.find(ids_[i]);
    leaf("lemma", i, whole_lemma(annotation_, token), id == lemma_ids.end() ? "" : id->second);
  });
  return layer("lemmas");
}

void TcfLayerWriter::feature(std::string_view name, std::string_view value) {
  out_ += "<f";
  attribute("name", name);
  out_ += '>';
  escape(value);
  out_ += "</f>";
}

std::string TcfLayerWriter::morphology() {
  for_each_token([&](std::uint32_t i, const Token& token) {
    const bool with_upos = has_xpos_ && token.upos != 0;
    if (!with_upos && token.features == 0) return;
    out_ += "      <analysis";
    attribute("tokenIDs", ids_[i]);
    out_ += "><tag><fs>";
    if (with_upos) feature(kUposFeature, annotation_.tags[token.upos]);
    for (std::string_view features = annotation_.symbols[token.features]; !features.empty();) {
      std::string_view value = take_until(features, '|');
      const std::string_view name =
          value.find('=') == std::string_view::npos ? kNamelessFeature : take_until(value, '=');
      feature(name, value);
    }
    out_ += "</fs></tag></analysis>\n";
  });
  return layer("morphology", version_5_ ? "tagset" : "", origin_ == nullptr ? "" : origin_->feature_tagset);
}

std::string TcfLayerWriter::entities() {
  for (const Sentence* sentence : sentences_) {
    const auto tag = [&](std::uint32_t i) { return annotation_.tags[annotation_.tokens[i].entity]; };
    for (std::uint32_t begin = sentence->tokens.begin, end = 0; begin < sentence->tokens.end; begin = end) {
      end = begin + 1;
      if (tag(begin).empty() || tag(begin) == "O") continue;
      const std::string_view name = tag(begin).substr(tag(begin).find('-') == 1 ? 2 : 0);
      while (end < sentence->tokens.end && tag(end).starts_with("I-") && tag(end).substr(2) == name) ++end;
      out_ += "      <entity";
      attribute("class", name);
      references("tokenIDs", {begin, end});
      out_ += "/>\n";
    }
  }
  return layer("namedEntities", "type", origin_ == nullptr ? "" : origin_->entity_tagset);
}

std::string TcfLayerWriter::dependencies() {
  for (const Sentence* sentence : sentences_) {
    if (std::ranges::all_of(annotation_.tokens_of(*sentence), [](const Token& t) { return t.head == kNoHead; }))
      continue;
    out_ += "      <parse>\n";
    for (std::uint32_t i = sentence->tokens.begin; i < sentence->tokens.end; ++i) {
      const Token& token = annotation_.tokens[i];
      if (token.head == kNoHead) continue;
      out_ += "        <dependency";
      if (token.relation != 0) attribute("func", annotation_.tags[token.relation]);
      attribute("depIDs", ids_[i]);
      if (token.head != kRoot) attribute("govIDs", ids_[sentence->tokens.begin + token.head]);
      out_ += "/>\n";
    }
    out_ += "      </parse>\n";
  }
  return layer("depparsing", "tagset",
               origin_ == nullptr ? relation_tagset(annotation_) : std::string_view(origin_->relation_tagset),
               R"( multigovs="false" emptytoks="false")");
}

std::string TcfLayerWriter::phrases() {
  for (const Sentence* sentence : sentences_) {
    const std::span<const Phrase> nodes = annotation_.phrases_of(*sentence);
    for (std::int32_t i = 0; i < std::ssize(nodes); ++i) {
      out_ += nodes[i].parent == kRoot ? "      <parse><constituent" : "<constituent";
      attribute("cat", annotation_.tags[nodes[i].category]);
      if (nodes[i].edge != 0) attribute("edge", annotation_.tags[nodes[i].edge]);
      if (nodes[i].token >= 0) attribute("tokenIDs", ids_[sentence->tokens.begin + nodes[i].token]);
      out_ += '>';
      const std::int32_t next_parent = i + 1 < std::ssize(nodes) ? nodes[i + 1].parent : kRoot;
      for (std::int32_t open = i; open != next_parent; open = nodes[open].parent) out_ += "</constituent>";
      if (next_parent == kRoot) out_ += "</parse>\n";
    }
  }
  return layer("parsing", "tagset",
               origin_ == nullptr ? phrase_tagset(annotation_) : std::string_view(origin_->phrase_tagset));
}

void TcfLayerWriter::span(std::string_view type, std::string_view value) {
  if (value.empty()) return;
  attribute("type", fmt::format("{}{}", kOwnSpan, type));
  out_ += '>';
  escape(value);
  out_ += "</textspan>";
}

std::string TcfLayerWriter::spans(bool with_characters) {
  const auto open = [&](Span tokens) {
    out_ += fmt::format("      <textspan{}", origin_ == nullptr ? "" : fmt::format(" xmlns=\"{}\"", kTcfSpace));
    if (tokens.empty()) return;
    attribute("start", ids_[tokens.begin]);
    attribute("end", ids_[tokens.end - 1]);
  };
  const auto field = [&](std::string_view type, std::string_view value) {
    if (!value.empty()) out_ += "<textspan";
    span(type, value);
  };
  std::size_t start = 0;
  for (const Document& document : corpus_.documents) {
    const std::span<const Sentence> own = corpus_.sentences_of(document);
    open(own.empty() ? Span() : Span{own.front().tokens.begin, own.back().tokens.end});
    const std::size_t end = start + count_code_points(document.text);
    if (with_characters) out_ += fmt::format(R"( startChar="{}" endChar="{}")", start, end);
    start = end + kBetweenDocuments.size();
    out_ += fmt::format(" type=\"{}document\">", kOwnSpan);
    field("id", document.id);
    field("label", document.label);
    field("group", document.group);
    for (std::size_t i = 0; i < document.metadata.size(); ++i)
      field("meta:" + corpus_.metadata_names[i], document.metadata[i]);
    out_ += "</textspan>\n";
    for (const Sentence& sentence : own) {
      if (sentence.id == 0) continue;
      open(sentence.tokens);
      span("sentence", annotation_.symbols[sentence.id]);
      out_ += '\n';
    }
  }
  return std::exchange(out_, {});
}

}  // namespace wortkern
