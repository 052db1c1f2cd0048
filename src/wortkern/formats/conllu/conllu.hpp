#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/formats/byte_source.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {

/// A Document for each `# newdoc`. Labels and metadata are still in the comments, for `arrange_rows`.
Corpus read_conllu(ByteSource source, const ReadOptions& options);

/// Whole sentences of a file, as text.
struct ConlluPiece {
  std::string name;
  std::size_t lines_before = 0;
  std::string text;

  /// As `read_conllu` gives it; any thread may do this. A document may go on in the next piece.
  Corpus parse() const;
};

/// Reads a file of any size in constant memory.
class ConlluBatches {
 public:
  explicit ConlluBatches(const std::filesystem::path& path, const std::string& encoding = {});

  /// At least `bytes` of the file, or its rest; nothing at the end.
  std::optional<ConlluPiece> next_piece(std::size_t bytes);
  /// The same, parsed.
  std::optional<Corpus> next(std::size_t bytes = std::size_t{1} << 20U);

 private:
  ParagraphStream stream_;
  std::size_t lines_ = 0;
  bool has_begun_ = false;
};

/// Appends the corpus as CoNLL-U. Sentences with no ID, in a document with none, are numbered from
/// `sentences_before` + 1. A document without annotation is one sentence, cut at word boundaries; an empty one is left
/// out. It shares no state between calls.
void append_conllu(const Corpus& corpus, std::string& out, std::size_t sentences_before = 0);

/// Copies a file in constant memory and on all threads, which call `edit` on each batch. Returns the first notes.
std::vector<std::string> stream_conllu(const std::filesystem::path& from, const std::string& encoding,
                                       const std::filesystem::path& to, const std::function<void(Corpus&)>& edit);

}  // namespace wortkern
