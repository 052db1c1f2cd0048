#pragma once

#include <string>
#include <vector>

#include "wortkern/formats/byte_source.hpp"
#include "wortkern/formats/documents/prose.hpp"
#include "wortkern/formats/read_corpus.hpp"

// A corpus of documents as XML: in our own format, which docs/corpus.xsd describes, or in TEI P5.
namespace wortkern {

struct CorpusText {
  struct Field {
    std::string name;
    std::string value;
  };

  std::string id;
  std::vector<Field> metadata;
  Prose prose;
};

/// All strings must have passed `clean_line`.
std::string corpus_xml(const std::vector<CorpusText>& texts);
std::string corpus_tei(const std::vector<CorpusText>& texts);

/// Whether it is our format. TIGER-XML has the same root element.
bool is_xml_corpus(ByteSource source);
/// Reads either.
Corpus read_xml_corpus(ByteSource source, const ReadOptions& options);

}  // namespace wortkern
