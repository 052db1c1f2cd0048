#pragma once

#include <cstddef>
#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "wortkern/formats/conllu/conllu.hpp"
#include "wortkern/formats/corpus_batches.hpp"

namespace wortkern {

bool is_running_text(const std::filesystem::path& path, const ReadOptions& options);

/// A part of the input on its way to the output.
struct Piece {
  std::optional<ConlluPiece> unparsed;
  Corpus corpus;
  bool is_running_text = false;
  bool continues_document = false;  ///< of the piece before it
  bool owes_space = false;          ///< which parts its text from that of the next piece
  std::size_t bytes = 0;
  std::size_t sentences_before = 0;
  std::size_t code_points_before = 0;  ///< in its first document
  std::string conllu;

  void parse();
};

/// The pieces of several files in turn.
class PieceReader {
 public:
  PieceReader(std::vector<std::filesystem::path> paths, ReadOptions options);

  std::optional<Piece> next();
  /// Texts from the start of each input, in proportion to its size, to tell their language. Call it before `next`.
  Corpus sample();

 private:
  std::optional<Piece> read();
  std::optional<Piece> read_open_file();
  /// Adds about so many bytes of text, and keeps their pieces for `next`.
  void read_ahead(std::size_t bytes, Corpus& sample);

  std::vector<std::filesystem::path> paths_;
  ReadOptions options_;
  std::size_t opened_ = 0;
  std::size_t lines_ = 0;
  bool starts_file_ = false;
  std::optional<ParagraphStream> text_;
  std::optional<ConlluBatches> conllu_;
  CorpusBatches batches_;
  std::deque<Piece> ahead_;
};

}  // namespace wortkern
