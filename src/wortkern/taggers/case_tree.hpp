#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "wortkern/base/binary.hpp"
#include "wortkern/corpus/annotation.hpp"
#include "wortkern/memory/decision_tree.hpp"

namespace wortkern {

struct Memory;

template <class Number>
bool are_below(const std::vector<Number>& numbers, std::size_t limit) {
  return numbers.empty() || std::ranges::max(numbers) < limit;
}

/// An IGTree whose classes are tags. It is saved without its cases, so loading need not grow it again.
class CaseTree {
 public:
  CaseTree() = default;
  CaseTree(const Memory& grown, std::vector<Tag> tag_of_class);
  CaseTree(BinaryReader& reader, std::size_t features, std::size_t tags);
  void save(BinaryWriter& writer) const;

  Tag classify(std::span<const std::string_view> features) const {
    return tag_of_class_[tree_.descend(features, order_, values_).node->label];
  }

 private:
  SymbolTable values_;
  std::vector<Tag> tag_of_class_{0};
  std::vector<std::size_t> order_;
  DecisionTree tree_;
};

}  // namespace wortkern
