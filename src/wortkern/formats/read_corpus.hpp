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
  std::string labels;              ///< a label store, whose labels replace those of the texts
  std::string annotator;           ///< whose labels; empty for those of the majority
  std::vector<std::string> where;  ///< conditions such as "genre=news" that all must hold
  /// If set, a label column must exist, and rows without text or label are left out and named in the notes.
  /// Otherwise every row stays, so that results line up with the input.
  bool labelled = false;
  bool grouped = false;     ///< gaps in a column of groups are named or refused; `labelled` implies it
  bool needs_texts = true;  ///< else a table may lack the text column, and no row is left out for lack of a text
  Rows rows = Rows::kUsual;
  /// Saves the memory for what only a writer needs of an annotated file: comments, DEPS, MISC, TCF's other layers, and
  /// metadata that no option names. `labelled` implies it.
  bool lean = false;
  std::vector<std::string> kept_columns;  ///< metadata that lean reading keeps although no other option names it
  /// Finds the sentences of plain texts, for `Rows::kSentence`.
  std::function<void(Corpus&)> split_sentences;

  bool is_lean() const { return lean || labelled; }
};

/// Whether `read_corpus` would read it as one CoNLL-U file, which `ConlluBatches` can stream instead.
bool is_conllu_file(const std::filesystem::path& path, const ReadOptions& options);

/// Reads any CORPUS. Throws InputError, or UsageError for a bad option.
Corpus read_corpus(const std::filesystem::path& path, const ReadOptions& options = {});

/// Hands over the documents of `read_corpus` in order, in batches of about 1 MB of text, each with its own notes.
/// CSV, TSV, JSON Lines and text lines take constant memory; any other CORPUS is one batch. What `read_corpus` decides
/// from the whole file is decided from its first 4 MB, or from where it first matters, so a column that first shows
/// after these is in the `metadata_names` of later batches only. Repeated IDs are noted only if they lie close.
void read_corpus_in_batches(const std::filesystem::path& path, const ReadOptions& options,
                            const std::function<void(Corpus&)>& use);

}  // namespace wortkern
