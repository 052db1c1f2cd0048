#include <fmt/core.h>

#include <algorithm>

#include "wortkern/corpus/lemma.hpp"
#include "wortkern/formats/treebanks/contents.hpp"
#include "wortkern/formats/treebanks/treebanks.hpp"
#include "wortkern/formats/treebanks/vertical_lines.hpp"

namespace wortkern {
namespace {

void append_cell(std::string_view text, std::string& lines) {
  if (text.empty()) lines += '_';
  for (const char byte : text) lines += byte == '\t' || byte == '\n' || byte == '\r' ? ' ' : byte;
}

std::string start_tag(const Corpus& corpus, const Document& document) {
  std::string tag = "<text";
  const auto add = [&](std::string name, std::string_view value) {
    std::ranges::replace_if(
        name, [](char byte) { return std::string_view(" \t\n=\"'<>").find(byte) != std::string_view::npos; }, '_');
    if (!value.empty()) tag += fmt::format(" {}={}", name, attribute_value(value));
  };
  add("id", document.id);
  add("label", document.label);
  add("group", document.group);
  for (std::size_t i = 0; i < document.metadata.size(); ++i) add(corpus.metadata_names[i], document.metadata[i]);
  return tag + ">\n";
}

}  // namespace

std::vector<std::string> write_vertical(const Corpus& corpus, OutputFile& file, VerticalFormat format) {
  using enum Contents::Part;
  const Contents contents(corpus);
  const bool bio = format == VerticalFormat::kBio;
  auto notes =
      bio ? contents.losses("A BIO file", {kEntities})
          : contents.losses("A vertical file", {kLabels, kGroups, kMetadata, contents.tag_part(), kLemmas, kEntities});
  require_tokens(corpus, notes);
  if (bio && !contents.has(kEntities)) notes.emplace_back("There are no entities, so every token is marked O.");
  const Annotation& annotation = corpus.annotation;
  for (const Document& document : corpus.documents) {
    if (document.sentences.empty()) continue;
    if (!bio) file.write(start_tag(corpus, document));
    for (const Sentence& sentence : corpus.sentences_of(document)) {
      std::string lines;
      if (!bio)
        lines =
            sentence.id == 0 ? "<s>\n" : fmt::format("<s id={}>\n", attribute_value(annotation.symbols[sentence.id]));
      for (const Token& token : annotation.tokens_of(sentence)) {
        append_cell(annotation.symbols[token.form], lines);
        // The tag stands even if there is none, so that no token can pass for markup.
        if (!bio) append_cell(annotation.tags[contents.tag_of(token)], lines += '\t');
        if (!bio && contents.has(kLemmas)) append_cell(whole_lemma(annotation, token), lines += '\t');
        if (bio || contents.has(kEntities))
          append_cell(token.entity == 0 ? "O" : annotation.tags[token.entity], lines += '\t');
        lines += '\n';
      }
      file.write(lines += bio ? "\n" : "</s>\n");
    }
    if (!bio) file.write("</text>\n");
  }
  return notes;
}

}  // namespace wortkern
