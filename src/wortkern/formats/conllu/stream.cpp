#include <utility>

#include "wortkern/base/output_file.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/formats/conllu/conllu.hpp"

namespace wortkern {

std::vector<std::string> stream_conllu(const std::filesystem::path& from, const std::string& encoding,
                                       const std::filesystem::path& to, const std::function<void(Corpus&)>& edit) {
  constexpr std::size_t kPieceBytes = 131'072;
  constexpr std::size_t kMostNotes = 20;
  ConlluBatches batches(from, encoding);
  OutputFile file(to);
  std::vector<std::optional<ConlluPiece>> pieces(pipeline_slots());
  std::vector<std::vector<std::string>> piece_notes(pieces.size());
  std::vector<std::string> notes;
  const auto read = [&](std::size_t slot) { return (pieces[slot] = batches.next_piece(kPieceBytes)).has_value(); };
  const auto rewrite = [&](std::size_t slot) {
    Corpus batch = pieces[slot]->parse();
    edit(batch);
    std::string text = std::move(pieces[slot]->text);
    text.clear();
    append_conllu(batch, text);
    pieces[slot]->text = std::move(text);
    piece_notes[slot] = std::move(batch.notes);
  };
  const auto write = [&](std::size_t slot) {
    file.write(pieces[slot]->text);
    if (notes.size() < kMostNotes) notes.insert(notes.end(), piece_notes[slot].begin(), piece_notes[slot].end());
  };
  run_pipeline(read, {{rewrite}, {write, true}});
  file.commit();
  return notes;
}

}  // namespace wortkern
