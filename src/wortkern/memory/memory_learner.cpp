#include "wortkern/memory/memory_learner.hpp"

#include "wortkern/base/error.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/memory/memory.hpp"

namespace wortkern {
namespace {

template <class Ask>
std::vector<Answer> ask_all(std::size_t count, Ask ask) {
  std::vector<Answer> answers(count);
  parallel_ranges(count, 32, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) answers[i] = ask(i);
  });
  return answers;
}

}  // namespace

MemoryLearner::MemoryLearner(Instances instances, MemoryOptions options)
    : memory_(std::make_shared<Memory>(std::move(instances), std::move(options))) {}

Answer MemoryLearner::classify(std::span<const std::string_view> features, AnswerDetail detail) const {
  return memory_->classify(features, detail);
}

std::vector<Answer> MemoryLearner::classify_all(std::span<const std::string_view> features, AnswerDetail detail) const {
  const std::size_t width = memory_->features.size();
  return ask_all(features.size() / width,
                 [&](std::size_t i) { return classify(features.subspan(i * width, width), detail); });
}

std::vector<Answer> MemoryLearner::classify_all(const Instances& queries, AnswerDetail detail) const {
  return ask_all(queries.size(), [&](std::size_t row) {
    std::vector<std::string_view> features;
    features.reserve(queries.columns.size());
    for (const std::vector<Symbol>& column : queries.columns) features.push_back(queries.values[column[row]]);
    return classify(features, detail);
  });
}

std::vector<Answer> MemoryLearner::leave_one_out(std::size_t begin, std::size_t end, AnswerDetail detail) const {
  const std::vector<HeldOutWeight> held_out_weights = memory_->prepare_held_out();
  return ask_all(end - begin, [&](std::size_t i) {
    if (memory_->instances.count(begin + i) == 0) throw UsageError("an instance with a count of 0 cannot be left out");
    return memory_->classify_held_out(static_cast<std::uint32_t>(begin + i), held_out_weights, detail);
  });
}

std::string_view MemoryLearner::class_name(Symbol label) const { return memory_->instances.classes[label]; }

const std::vector<double>& MemoryLearner::weights() const { return memory_->weights; }

}  // namespace wortkern
