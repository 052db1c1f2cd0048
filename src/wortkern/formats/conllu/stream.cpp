#include <exception>
#include <utility>

#include "wortkern/base/output_file.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/formats/conllu/conllu.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kPieceBytes = 131'072;
constexpr std::size_t kMostNotes = 20;

struct Job {
  ConlluPiece piece;
  std::vector<std::string> notes;
  std::exception_ptr error;  ///< held back, so that the first in the file is reported

  /// Leaves the result in place of the piece's text.
  void run(const std::function<void(Corpus&)>& edit) {
    if (error) return;
    try {
      Corpus batch = piece.parse();
      edit(batch);
      piece.text.clear();
      append_conllu(batch, piece.text);
      notes = std::move(batch.notes);
    } catch (...) {
      error = std::current_exception();
    }
  }
};

std::vector<Job> read_round(ConlluBatches& batches) {
  std::vector<Job> jobs;
  try {
    while (jobs.size() < 3 * thread_count()) {
      std::optional<ConlluPiece> piece = batches.next_piece(kPieceBytes);
      if (!piece) break;
      jobs.push_back({std::move(*piece)});
    }
  } catch (...) {
    jobs.push_back({.error = std::current_exception()});
  }
  return jobs;
}

}  // namespace

std::vector<std::string> stream_conllu(const std::filesystem::path& from, const std::string& encoding,
                                       const std::filesystem::path& to, const std::function<void(Corpus&)>& edit) {
  ConlluBatches batches(from, encoding);
  OutputFile file(to);
  std::vector<std::string> notes;
  std::vector<Job> done;
  // While one round is worked on, one task writes the last and reads the next.
  for (std::vector<Job> round = read_round(batches); !round.empty() || !done.empty();) {
    std::vector<Job> next;
    parallel_for(round.size() + 1, [&](std::size_t i) {
      if (i > 0) {
        round[i - 1].run(edit);
        return;
      }
      for (const Job& job : std::exchange(done, {})) {
        if (job.error) std::rethrow_exception(job.error);
        file.write(job.piece.text);
        if (notes.size() < kMostNotes) notes.insert(notes.end(), job.notes.begin(), job.notes.end());
      }
      next = read_round(batches);
    });
    done = std::exchange(round, std::move(next));
  }
  file.commit();
  return notes;
}

}  // namespace wortkern
