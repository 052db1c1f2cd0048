#include "wortkern/memory/timbl/answer_file.hpp"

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
  std::string text;
};

}  // namespace

ScoreSheet answer_file(const MemoryLearner& learner, DataFile& file, const TimblCommand& command, OutputFile& out) {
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
  const auto answer = [&](std::size_t slot) {
    Batch& batch = batches[slot];
    batch.text.clear();
    for (std::size_t i = 0; i < batch.size; ++i) {
      const DataRow& row = batch.rows[i];
      batch.answers[i] = command.leaves_one_out()
                             ? memory.classify_held_out(static_cast<std::uint32_t>(batch.first + i), held_out, detail)
                             : learner.classify(std::span(row.values).first(row.values.size() - 1), detail);
      append_answer(batch.text, row, batch.answers[i], memory, command);
      batch.answers[i].rings.clear();
    }
  };
  const auto write = [&](std::size_t slot) {
    const Batch& batch = batches[slot];
    out.write(batch.text);
    for (std::size_t i = 0; i < batch.size; ++i) scores.add(batch.rows[i].values.back(), batch.answers[i]);
  };
  run_pipeline(read, {{answer}, {write, true}});
  return scores;
}

}  // namespace wortkern
