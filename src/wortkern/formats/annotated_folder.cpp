#include "wortkern/formats/annotated_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/surface.hpp"
#include "wortkern/formats/conllu/fields.hpp"
#include "wortkern/formats/rows.hpp"

namespace wortkern {
namespace {

void append_annotation(const Annotation& part, Annotation& all) {
  std::vector<Symbol> symbols(part.symbols.size());
  std::vector<Tag> tags(part.tags.size());
  for (Symbol i = 0; i < symbols.size(); ++i) symbols[i] = all.symbols.intern(part.symbols[i]);
  for (Symbol i = 0; i < tags.size(); ++i) tags[i] = all.intern_tag(part.tags[i]);
  for (Sentence sentence : part.sentences) {
    for (Token token : part.tokens_of(sentence)) {
      for (Symbol* s : {&token.form, &token.lemma, &token.features, &token.more_heads, &token.misc}) *s = symbols[*s];
      for (Tag* tag : {&token.upos, &token.xpos, &token.relation, &token.entity}) *tag = tags[*tag];
      all.tokens.push_back(token);
    }
    for (const Phrase& p : part.phrases_of(sentence))
      all.phrases.push_back({p.parent, p.token, tags[p.category], tags[p.edge]});
    for (const Contraction& c : part.contractions_of(sentence))
      all.contractions.push_back({c.tokens, symbols[c.form], symbols[c.misc], symbols[c.features]});
    Sentence& added = all.finish_sentence();
    added.verbatim.begin = static_cast<std::uint32_t>(all.verbatim.size());
    all.verbatim += part.verbatim_of(sentence);
    added.verbatim.end = static_cast<std::uint32_t>(all.verbatim.size());
    added.id = symbols[sentence.id];
    added.from_conllu = sentence.from_conllu;
  }
  if (all.tagset.empty()) all.tagset = part.tagset;
}

/// So that the file stays a document of its own when all are written as one.
void mark_start(Annotation& annotation, const std::string& id) {
  if (annotation.sentences.empty() || !annotation.sentences[0].from_conllu) return;
  Sentence& first = annotation.sentences[0];
  if (annotation.verbatim_of(first).find("newdoc") != std::string_view::npos) return;
  std::string lines = "# newdoc id = ";
  append_on_one_line(lines, id);
  (lines += '\n') += annotation.verbatim_of(first);
  first.verbatim.begin = static_cast<std::uint32_t>(annotation.verbatim.size());
  annotation.verbatim += lines;
  first.verbatim.end = static_cast<std::uint32_t>(annotation.verbatim.size());
}

void join_documents(Corpus& corpus) {
  Document& whole = corpus.documents[0];
  for (const Document& document : std::span(corpus.documents).subspan(1)) {
    whole.text += "\n\n";
    for (const Sentence& sentence : corpus.sentences_of(document)) {
      shift_offsets(corpus.annotation.tokens_of(sentence), std::ssize(whole.text));
    }
    whole.text += document.text;
    whole.sentences.end = std::max(whole.sentences.end, document.sentences.end);
    for (std::size_t i = 0; i < whole.metadata.size(); ++i) {
      if (whole.metadata[i] != document.metadata[i]) whole.metadata[i].clear();
    }
  }
  corpus.documents.resize(1);
}

void append_file(Corpus part, const LabelFolder::File& file, Corpus& all) {
  const auto shift = static_cast<std::uint32_t>(all.annotation.sentences.size());
  mark_start(part.annotation, file.id);
  append_annotation(part.annotation, all.annotation);
  std::vector<std::size_t> columns;
  for (const std::string& name : part.metadata_names) {
    columns.push_back(std::ranges::find(all.metadata_names, name) - all.metadata_names.begin());
    if (columns.back() == all.metadata_names.size()) all.metadata_names.push_back(name);
  }
  for (std::size_t i = 0; i < part.documents.size(); ++i) {
    Document& document = all.documents.emplace_back(std::move(part.documents[i]));
    document.id = part.documents.size() == 1
                      ? file.id
                      : fmt::format("{}:{}", file.id, document.id.empty() ? std::to_string(i + 1) : document.id);
    document.label = file.label;
    document.line = 0;
    document.sentences = {document.sentences.begin + shift, document.sentences.end + shift};
    auto values = std::exchange(document.metadata, std::vector<std::string>(all.metadata_names.size()));
    for (std::size_t k = 0; k < values.size(); ++k) document.metadata[columns[k]] = std::move(values[k]);
  }
  for (const std::string& note : part.notes) all.notes.push_back(fmt::format("{}: {}", file.id, note));
  for (const std::string& name : part.tcf_only) {
    if (std::ranges::count(all.tcf_only, name) == 0) all.tcf_only.push_back(name);
  }
  if (all.language.empty()) all.language = part.language;
}

}  // namespace

Corpus read_annotated_folder(const LabelFolder& folder, ReadOptions options,
                             const std::function<Corpus(const std::filesystem::path&)>& read) {
  Corpus corpus{.source = folder.name};
  std::size_t text_bytes = 0;
  for (const LabelFolder::File& file : folder.files) {
    Corpus part = read(file.path);
    if (folder.nested) join_documents(part);
    for (const Document& document : part.documents) text_bytes += document.text.size();
    append_file(std::move(part), file, corpus);
    check_input_size(folder.name, text_bytes + corpus.annotation.verbatim.size());
  }
  if (!folder.skipped.empty()) {
    corpus.notes.push_back(fmt::format("Skipped {} with no annotated text of a label: {}.",
                                       counted(folder.skipped.size(), "entry", "entries"), listed(folder.skipped)));
  }
  if (folder.nested && options.rows == Rows::kUsual) options.rows = Rows::kDocument;
  arrange_rows(corpus, options, SentenceIds::kAfterDocument);
  return corpus;
}

}  // namespace wortkern
