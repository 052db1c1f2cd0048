#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// What becomes one Document.
enum class Rows : std::uint8_t {
  kUsual,  ///< a table's row, a label folder's file, an annotated file's sentence
  kSentence,
  kDocument,
  kFitting,  ///< documents, unless their sentences have labels of their own or are selected
};

struct ReadOptions {
  std::string format;    ///< --from; empty picks by extension
  std::string encoding;  ///< --encoding; empty is UTF-8
  std::string text_column;
  std::string label_column;
  std::string group_column;
  std::string sheet;
  std::vector<std::string> where;  ///< conditions such as "genre=news" that all must hold
  /// If set, a label column must exist, and rows without text or label are left out and named in the notes.
  /// Otherwise every row stays, so that results line up with the input.
  bool labelled = false;
  Rows rows = Rows::kUsual;
  /// Saves the memory for what only a writer needs of an annotated file: comments, DEPS, MISC, TCF's other layers, and
  /// metadata that no option names. `labelled` implies it.
  bool lean = false;
  /// Finds the sentences of plain texts, for `Rows::kSentence`.
  std::function<void(Corpus&)> split_sentences;

  bool is_lean() const { return lean || labelled; }
};

/// Whether `read_corpus` would read it as one CoNLL-U file, which `ConlluBatches` can stream instead.
bool is_conllu_file(const std::filesystem::path& path, const ReadOptions& options);

/// Reads any CORPUS. Throws InputError, or UsageError for a bad option.
Corpus read_corpus(const std::filesystem::path& path, const ReadOptions& options = {});

}  // namespace wortkern
