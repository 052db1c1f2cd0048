#include "wortkern/memory/timbl/answer_file.hpp"

#include <atomic>

#include "wortkern/base/threads.hpp"
#include "wortkern/memory/timbl/answer_text.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kBatchRows = 64;

struct Batch {
  std::vector<DataRow> rows{kBatchRows};
  std::vector<Answer> answers{kBatchRows};
  std::size_t first = 0;
  std::size_t size = 0;
  bool began_after_tie = false;
  bool ended_after_tie = false;
  std::string text;
};

}  // namespace

ScoreSheet answer_file(const MemoryLearner& learner, DataFile& file, const TimblCommand& command, OutputFile& out,
                       bool& after_tie) {
  const Memory& memory = learner.memory();
  const AnswerDetail detail =
      command.shows.neighbours || command.shows.rings ? AnswerDetail::kNeighbours : AnswerDetail::kVotes;
  const std::vector<HeldOutWeight> held_out =
      command.leaves_one_out() ? memory.prepare_held_out() : std::vector<HeldOutWeight>();
  ScoreSheet scores(memory);
  std::vector<Batch> batches(pipeline_slots());
  std::size_t rows_read = 0;
  const auto read = [&](std::size_t slot) {
    Batch& batch = batches[slot];
    batch.first = rows_read;
    for (batch.size = 0; batch.size < kBatchRows && file.next(batch.rows[batch.size]);) ++batch.size;
    rows_read += batch.size;
    return batch.size > 0;
  };
  // Batches are answered ahead of their turn; the few that guess wrong about an earlier tie are answered again.
  const bool minds_ties = memory.options.decay == Decay::kInverseLinear;
  std::atomic<bool> has_met_tie = minds_ties && (after_tie || memory.has_met_tie);
  const auto answer = [&](std::size_t slot) {
    Batch& batch = batches[slot];
    batch.text.clear();
    batch.began_after_tie = batch.ended_after_tie = has_met_tie;
    for (std::size_t i = 0; i < batch.size; ++i) {
      const DataRow& row = batch.rows[i];
      Answer& own = batch.answers[i];
      own = command.leaves_one_out()
                ? memory.classify_held_out(static_cast<std::uint32_t>(batch.first + i), held_out, detail,
                                           batch.ended_after_tie)
                : memory.classify(std::span(row.values).first(row.values.size() - 1), detail, batch.ended_after_tie);
      if (minds_ties && own.tied && !own.exact) batch.ended_after_tie = true;
      append_answer(batch.text, row, own, memory, command);
      own.rings.clear();
    }
  };
  const auto write = [&](std::size_t slot) {
    const Batch& batch = batches[slot];
    if (batch.began_after_tie != has_met_tie) answer(slot);
    has_met_tie = batch.ended_after_tie;
    out.write(batch.text);
    for (std::size_t i = 0; i < batch.size; ++i) scores.add(batch.rows[i].values.back(), batch.answers[i]);
  };
  run_pipeline(read, {{answer}, {write, true}});
  after_tie = has_met_tie;
  return scores;
}

}  // namespace wortkern
