#include "wortkern/formats/annotated_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/merge.hpp"
#include "wortkern/corpus/surface.hpp"
#include "wortkern/formats/conllu/fields.hpp"
#include "wortkern/formats/rows.hpp"

namespace wortkern {
namespace {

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
  mark_start(part.annotation, file.id);
  for (std::size_t i = 0; i < part.documents.size(); ++i) {
    Document& document = part.documents[i];
    document.id = part.documents.size() == 1
                      ? file.id
                      : fmt::format("{}:{}", file.id, document.id.empty() ? std::to_string(i + 1) : document.id);
    document.label = file.label;
  }
  for (const std::string& note : part.notes) all.notes.push_back(fmt::format("{}: {}", file.id, note));
  for (const std::string& name : part.tcf_only) {
    if (std::ranges::count(all.tcf_only, name) == 0) all.tcf_only.push_back(name);
  }
  append_corpus(std::move(part), all);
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
