#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/formats/byte_source.hpp"
#include "wortkern/formats/read_corpus.hpp"

namespace wortkern {

/// A Document for each `# newdoc`. Labels and metadata are still in the comments, for `arrange_rows`.
Corpus read_conllu(ByteSource source, const ReadOptions& options);

class ConlluParser;

/// Reads a file of any size in constant memory.
class ConlluBatches {
 public:
  explicit ConlluBatches(const std::filesystem::path& path, const std::string& encoding = {});
  ~ConlluBatches();
  ConlluBatches(const ConlluBatches&) = delete;
  ConlluBatches& operator=(const ConlluBatches&) = delete;

  /// Whole sentences from about `bytes` of the file, as `read_conllu` gives them; nothing at the end.
  /// A document may go on in the next batch.
  std::optional<Corpus> next(std::size_t bytes = std::size_t{1} << 20U);

 private:
  std::unique_ptr<ConlluParser> parser_;
};

/// Appends the corpus as CoNLL-U. Sentences with no ID, in a document with none, are numbered from
/// `sentences_before` + 1. A document without annotation is one sentence, cut at white space; an empty one is left out.
/// It shares no state between calls.
void append_conllu(const Corpus& corpus, std::string& out, std::size_t sentences_before = 0);

}  // namespace wortkern
