#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "wortkern/base/binary.hpp"
#include "wortkern/corpus/annotation.hpp"
#include "wortkern/memory/memory_learner.hpp"
#include "wortkern/taggers/case_tree.hpp"

namespace wortkern {

/// A memory-based learner whose classes are tags, and that can be saved.
class CaseBase {
 public:
  explicit CaseBase(std::size_t features = 0) : cases_(features) {}

  void add(std::span<const std::string_view> features, Tag tag);
  void save(BinaryWriter& writer) const;
  void load(BinaryReader& reader, std::size_t tags);
  /// After the last `add`, or `load`.
  void finish(const MemoryOptions& options);
  /// In place of `finish`, if it has cases.
  CaseTree grow_tree() const;

  std::size_t feature_count() const { return cases_.columns.size(); }
  /// It stops counting at `most`.
  std::size_t distinct_cases(std::size_t most) const;
  /// 0 if it has no cases.
  Tag classify(std::span<const std::string_view> features) const;

 private:
  Instances cases_;
  std::vector<Tag> tag_of_class_{0};
  std::optional<MemoryLearner> learner_;
};

}  // namespace wortkern
