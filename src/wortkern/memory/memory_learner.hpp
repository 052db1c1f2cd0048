#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "wortkern/memory/answer.hpp"
#include "wortkern/memory/instances.hpp"
#include "wortkern/memory/memory_options.hpp"

namespace wortkern {

struct Memory;

/// Classifies by the nearest training instances, with TiMBL's answers. Any number of threads may ask at once.
class MemoryLearner {
 public:
  /// Throws InputError without instances, and UsageError for options that do not fit them.
  explicit MemoryLearner(Instances instances, MemoryOptions options = {});
  explicit MemoryLearner(std::shared_ptr<const Memory> memory) : memory_(std::move(memory)) {}

  Answer classify(std::span<const std::string_view> features, AnswerDetail detail = AnswerDetail::kVotes) const;
  /// On all threads. `features` holds one query after the other.
  std::vector<Answer> classify_all(std::span<const std::string_view> features,
                                   AnswerDetail detail = AnswerDetail::kVotes) const;
  /// On all threads. The classes of `queries` do not matter.
  std::vector<Answer> classify_all(const Instances& queries, AnswerDetail detail = AnswerDetail::kVotes) const;
  /// On all threads: each training instance in [begin, end) by all the others. For IB1 only.
  std::vector<Answer> leave_one_out(std::size_t begin, std::size_t end,
                                    AnswerDetail detail = AnswerDetail::kVotes) const;

  /// The name of an answer's label.
  std::string_view class_name(Symbol label) const;
  /// One for each feature; 0 for an ignored one.
  const std::vector<double>& weights() const;
  const Memory& memory() const { return *memory_; }

 private:
  std::shared_ptr<const Memory> memory_;
};

}  // namespace wortkern
