#include "wortkern/corpus/corpus_bytes.hpp"

#include "wortkern/base/binary.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/version.hpp"
#include "wortkern/corpus/stored_symbols.hpp"

namespace wortkern {
namespace {

/// Names the plain parts once for both directions.
template <class AnyCorpus, class Visit>
void visit_parts(AnyCorpus& corpus, const Visit& visit) {
  auto& all = corpus.annotation;
  visit(corpus.source, corpus.metadata_names, corpus.language, corpus.tcf, corpus.tcf_only, corpus.notes);
  visit(all.tokens, all.more_heads, all.phrases, all.contractions, all.sentences, all.verbatim, all.tagset);
  for (auto& d : corpus.documents) visit(d.id, d.text, d.label, d.group, d.metadata, d.line, d.sentences);
}

}  // namespace

std::string to_bytes(const Corpus& corpus) {
  BinaryWriter writer;
  writer.write(std::string(version()), corpus.documents.size());
  visit_parts(corpus, [&](const auto&... parts) { writer.write(parts...); });
  write_symbols(corpus.annotation.symbols, writer);
  write_symbols(corpus.annotation.tags, writer);
  return writer.bytes();
}

Corpus corpus_from_bytes(std::string_view bytes) {
  BinaryReader reader(bytes, "the corpus");
  std::string made_by;
  std::size_t size = 0;
  reader.read(made_by, size);
  if (made_by != version())
    throw InputError("this corpus was pickled by wortkern " + made_by + "; write it as CoNLL-U there, and read that");
  reader.require(size <= bytes.size() / sizeof size);
  Corpus corpus{.documents = std::vector<Document>(size)};
  visit_parts(corpus, [&](auto&... parts) { reader.read(parts...); });
  corpus.annotation.symbols = read_symbols(reader);
  corpus.annotation.tags = read_symbols(reader);
  return corpus;
}

}  // namespace wortkern
