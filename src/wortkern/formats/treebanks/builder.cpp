#include "wortkern/formats/treebanks/builder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/tree.hpp"
#include "wortkern/formats/file_names.hpp"
#include "wortkern/formats/limits.hpp"
#include "wortkern/formats/treebanks/contents.hpp"

namespace wortkern {

void TreebankBuilder::begin_document(Attributes attributes, std::size_t line) {
  end_sentence();
  attributes_ = std::move(attributes);
  line_ = line;
  document_is_open_ = false;
}

void TreebankBuilder::open_document() {
  Document& document = corpus_.documents.emplace_back();
  const auto first = static_cast<std::uint32_t>(corpus_.annotation.sentences.size());
  document.sentences = {first, first};
  document.line = line_;
  for (auto& [name, value] : attributes_) {
    const std::string key = loose_key(name);
    if (key == "id" || key == "label" || key == "group") {
      (key == "id" ? document.id : (key == "label" ? document.label : document.group)) = std::move(value);
      continue;
    }
    const auto [entry, is_new] = column_of_name_.emplace(key, column_of_name_.size());
    if (is_new) corpus_.metadata_names.push_back(name);
    document.metadata.resize(column_of_name_.size());
    document.metadata[entry->second] = std::move(value);
  }
  if (const std::size_t names = column_of_name_.size();
      names > kMaxColumns || names * corpus_.documents.size() > kMaxCells) {
    throw InputError(corpus_.source, line_, "there are too many attributes; remove some, or split the file");
  }
  document_is_open_ = true;
}

Phrase TreebankBuilder::add(const Word& word) {
  if (!document_is_open_) open_document();
  std::string& text = corpus_.documents.back().text;
  if (!text.empty()) text += ' ';
  Annotation& annotation = corpus_.annotation;
  annotation.tokens.push_back({.form = annotation.symbols.intern(word.form),
                               .lemma = annotation.symbols.intern(word.lemma),
                               .features = annotation.symbols.intern(word.features),
                               .offset = static_cast<std::uint32_t>(text.size()),
                               .xpos = tag(word.tag),
                               .entity = tag(word.entity)});
  text += word.form;
  return {.token = static_cast<std::int32_t>(tokens().size()) - 1, .category = annotation.tokens.back().xpos};
}

std::span<Token> TreebankBuilder::tokens() {
  Annotation& annotation = corpus_.annotation;
  return std::span(annotation.tokens)
      .subspan(annotation.sentences.empty() ? 0 : annotation.sentences.back().tokens.end);
}

void TreebankBuilder::name_sentence(std::string_view id, std::size_t line) {
  sentence_id_ = corpus_.annotation.symbols.intern(id);
  sentence_line_ = static_cast<std::uint32_t>(line);
}

bool TreebankBuilder::end_sentence(std::vector<Phrase> nodes) {
  if (tokens().empty()) return true;
  if (!nodes.empty() && !order_phrases(nodes)) return false;
  Annotation& annotation = corpus_.annotation;
  annotation.phrases.insert(annotation.phrases.end(), nodes.begin(), nodes.end());
  Sentence& sentence = annotation.finish_sentence();
  sentence.id = std::exchange(sentence_id_, 0);
  sentence.line = std::exchange(sentence_line_, 0);
  ++corpus_.documents.back().sentences.end;
  return true;
}

bool TreebankBuilder::end_graph(std::vector<Phrase> nodes) {
  const auto given = std::ranges::find_if(nodes, [&](const Phrase& node) {
    return node.parent == kRoot && node.token < 0 && is_root_category(corpus_.annotation.tags[node.category]);
  });
  const auto root = static_cast<std::int32_t>(given - nodes.begin());
  if (given == nodes.end()) nodes.push_back({.category = tag("VROOT")});
  for (Phrase& node : nodes) {
    if (node.parent == kRoot) node.parent = root;
  }
  nodes[root].parent = kRoot;
  return end_sentence(std::move(nodes));
}

void TreebankBuilder::note_skipped(std::size_t count, std::string_view noun) {
  if (count > 0) note(fmt::format("Left out {}.", counted(count, noun)));
}

Corpus TreebankBuilder::finish(std::string_view expected) {
  end_sentence();
  if (corpus_.documents.empty()) {
    throw InputError(corpus_.source, 0, fmt::format("holds no sentences; expected {}", expected));
  }
  for (std::size_t i = 0; i < corpus_.documents.size(); ++i) {
    Document& document = corpus_.documents[i];
    document.metadata.resize(corpus_.metadata_names.size());
    if (!document.id.empty()) continue;
    document.id = document.line == 0 ? without_compression(corpus_.source).stem().string() : std::to_string(i + 1);
  }
  corpus_.annotation.tagset = tagset_of(corpus_.annotation);
  return std::move(corpus_);
}

bool is_root_category(std::string_view category) {
  return category == "ROOT" || category == "VROOT" || category == "TOP";
}

void split_fields(std::string_view line, std::string_view separators, std::vector<std::string_view>& fields) {
  fields.clear();
  for (std::size_t start = line.find_first_not_of(separators); start != std::string_view::npos;) {
    const std::size_t end = line.find_first_of(separators, start);
    fields.push_back(line.substr(start, end - start));
    start = line.find_first_not_of(separators, end);
  }
}

}  // namespace wortkern
