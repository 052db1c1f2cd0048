#include <algorithm>
#include <unordered_map>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/corpus/surface.hpp"
#include "wortkern/formats/limits.hpp"
#include "wortkern/formats/tcf/resolver.hpp"

namespace wortkern {
namespace {

/// Finds the bytes at which code points start. It only moves forward.
class TextCursor {
 public:
  explicit TextCursor(std::string_view text) : text_(text) {}

  std::uint32_t byte_of(std::size_t code_point) {
    for (; code_point_ < code_point && byte_ < text_.size(); ++code_point_) {
      ++byte_;
      while (byte_ < text_.size() && (static_cast<unsigned char>(text_[byte_]) & 0xC0U) == 0x80) ++byte_;
    }
    return byte_;
  }

 private:
  std::string_view text_;
  std::size_t code_point_ = 0;
  std::uint32_t byte_ = 0;
};

void take_fields(TcfScan::OwnDocument& marked, Corpus& corpus, std::unordered_map<std::string, std::size_t>& columns) {
  Document& document = corpus.documents.back();
  for (auto& [name, value] : marked.fields) {
    if (!name.starts_with("meta:")) {
      if (name == "id") document.id = value;
      if (name == "label") document.label = value;
      if (name == "group") document.group = value;
      continue;
    }
    const auto [column, is_new] = columns.emplace(name, columns.size());
    if (is_new) corpus.metadata_names.push_back(name.substr(name.find(':') + 1));
    document.metadata.resize(columns.size());
    document.metadata[column->second] = std::move(value);
  }
  if (columns.size() * corpus.documents.size() > kMaxCells) {
    throw InputError(corpus.source, 0, "there are too many fields of metadata; remove some, or split the file");
  }
}

/// From the first of the sentences' tokens that stands in the text to the last.
Span bytes_covered(const Annotation& annotation, std::span<const Sentence> sentences) {
  Span bytes;
  for (const Sentence& sentence : sentences) {
    for_each_surface(annotation, sentence, [&](const Surface& surface) {
      const std::uint32_t offset = annotation.tokens[surface.tokens.begin].offset;
      if (offset != kNoOffset)
        bytes = {bytes.empty() ? offset : bytes.begin, offset + static_cast<std::uint32_t>(surface.form.size())};
    });
  }
  return bytes;
}

}  // namespace

// A document has its first token marked, or its characters, or both: tokens may have been added to the file later.
void add_tcf_documents(TcfResolver& resolver) {
  TcfScan& scan = resolver.scan;
  Corpus& corpus = scan.corpus;
  Annotation& annotation = resolver.annotation;
  const auto count = static_cast<std::uint32_t>(annotation.sentences.size());
  if (scan.text.empty()) {
    for (const Sentence& sentence : annotation.sentences)
      spell_out(annotation, sentence, scan.text += scan.text.empty() ? "" : " ");
  } else {
    find_offsets(annotation, annotation.sentences, scan.text);
  }
  if (scan.documents.empty()) {
    corpus.documents.push_back({.text = std::move(scan.text), .sentences = {0, count}});
    return;
  }
  const auto first_token = [&](const TcfScan::OwnDocument& marked) { return resolver.token_of_id[marked.first_token]; };
  const bool by_token =
      std::ranges::any_of(scan.documents, [&](const auto& marked) { return first_token(marked) >= 0; });
  TextCursor cursor(scan.text);
  std::unordered_map<std::string, std::size_t> columns;
  std::uint32_t next = 0;
  for (auto marked = scan.documents.begin(); marked != scan.documents.end(); ++marked) {
    Span bytes{cursor.byte_of(marked->start.value_or(0)), cursor.byte_of(marked->end.value_or(0))};
    Document& document = corpus.documents.emplace_back(Document{.sentences = {next, next}});
    if (first_token(*marked) >= 0) {
      const auto after =
          std::find_if(marked + 1, scan.documents.end(), [&](const auto& d) { return first_token(d) >= 0; });
      next = std::max(next, after == scan.documents.end() ? count : resolver.sentence_of_token[first_token(*after)]);
    } else if (!by_token) {
      const bool is_last = marked + 1 == scan.documents.end();
      while (next < count && (is_last || bytes_covered(annotation, {&annotation.sentences[next], 1}).begin < bytes.end))
        ++next;
    }
    document.sentences.end = next;
    if (!marked->end) bytes = bytes_covered(annotation, corpus.sentences_of(document));
    document.text = scan.text.substr(bytes.begin, bytes.size());
    find_offsets(annotation, corpus.sentences_of(document), document.text);
    take_fields(*marked, corpus, columns);
  }
  for (Document& document : corpus.documents) document.metadata.resize(columns.size());
}

}  // namespace wortkern
