#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "wortkern/corpus/annotation.hpp"

namespace wortkern {

/// One text to classify: a table's row, a folder's file, or a sentence or document of an annotated file.
struct Document {
  std::string id;  ///< from the input, else the row's number among the data rows (from 1) or the file's relative path
  std::string text;
  std::string label;                  ///< empty if it has none
  std::string group;                  ///< empty if it has none
  std::vector<std::string> metadata;  ///< one value for each of Corpus::metadata_names
  std::size_t line = 0;               ///< where it starts in its file, from 1; 0 if it is a whole file
  Span sentences;                     ///< in Corpus::annotation; empty if it is not annotated
};

struct Corpus {
  std::string source;  ///< the path as the user gave it
  std::vector<std::string> metadata_names;
  std::vector<Document> documents;
  Annotation annotation;
  std::string language;               ///< as the file states it; mostly empty
  std::string tcf;                    ///< the TCF file that it was read from, so that writing TCF loses nothing
  std::vector<std::string> tcf_only;  ///< what of that file is not modelled
  std::vector<std::string> notes;     ///< what the user must be told about the input, one whole sentence each

  void drop_annotation() {
    annotation = {};
    for (Document& document : documents) document.sentences = {};
  }

  std::span<const Sentence> sentences_of(const Document& document) const {
    return {annotation.sentences.data() + document.sentences.begin, document.sentences.size()};
  }
};

/// Gives every document and sentence this label, in place of what it had.
void set_label(Corpus& corpus, const std::string& label);

/// Names documents in a message: "lines 3, 9 and 12", or their IDs where there are no lines. Long lists are cut.
std::string name_documents(const Corpus& corpus, const std::vector<std::size_t>& indices);

}  // namespace wortkern
