#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "wortkern/base/buffer.hpp"
#include "wortkern/kernels/partial_tree_step.hpp"
#include "wortkern/kernels/subtree_table.hpp"
#include "wortkern/kernels/tree_columns.hpp"

namespace wortkern {

/// Computes a tree kernel between one document and all columns. `Number` is double or WideNumber.
template <class Number>
class TreeRow {
 public:
  TreeRow(const SubtreeTable& table, const TreeColumns& columns, const Kernel& kernel)
      : table_(table), columns_(columns), kernel_(kernel) {}

  /// Adds the document's values to `row`, by column.
  void add(std::size_t document, Number* row) {
    sums_.resize(std::max(sums_.size(), columns_.member_count()), 0);
    constants_.resize(sums_.size() / TreeColumns::kLanes, 0);
    seen_.resize(constants_.size());
    for (const std::uint32_t subtree : table_.documents[document]) visit(table_.subtrees[subtree]);
    release(finished_.size());
    for (const TreeColumns::Kind* kind : kinds_) {
      Number* sums = sums_.data() + kind->first_member;
      const Number constant = std::exchange(constants_[first_block(*kind)], 0);
      for (const auto& occurrence : columns_.occurrences(*kind)) {
        row[occurrence.column] += (sums[occurrence.member] + constant) * occurrence.count;
      }
      std::fill_n(sums, kind->members, 0);
      seen_[first_block(*kind)] = 0;
    }
    kinds_.clear();
  }

 private:
  /// D of one node with each member of its kind.
  struct Values {
    double least;
    Buffer<Number> by_member;  ///< empty if all are `least`

    Number operator[](std::size_t member) const { return by_member.empty() ? least : by_member[member]; }
  };

  static std::size_t first_block(const TreeColumns::Kind& kind) { return kind.first_member / TreeColumns::kLanes; }
  const Values& child_values(std::size_t child) const { return finished_[finished_.size() - 1 - child]; }

  void visit(const SubtreeTable::Subtree& node) {
    const TreeColumns::Kind& kind = columns_.kind(node.kind);
    const auto children = table_.children_of(node);
    Values values{table_.least_value[node.kind]};
    if (kind.members > 0 &&
        std::ranges::any_of(children, [&](const auto& child) { return !columns_.matches(child.edge).empty(); })) {
      if (!spare_.empty()) {
        values.by_member = std::move(spare_.back());
        spare_.pop_back();
      }
      if (kernel_.kind == KernelKind::kPartialTree) {
        sum_child_sequences(kind, children, values);
      } else {
        multiply_children(kind, children, values);
      }
    }
    if (kind.members > 0 && node.counted) count(kind, values);
    release(children.size());
    finished_.push_back(std::move(values));
  }

  void multiply_children(const TreeColumns::Kind& kind, std::span<const SubtreeTable::Child> children, Values& values) {
    values.by_member.assign(kind.members, values.least);
    for (std::size_t i = 0; i < children.size(); ++i) {
      const Values& child = child_values(i);
      for (const auto match : columns_.matches(children[i].edge))
        values.by_member[match.target] *= child[match.child] + 1;
    }
  }

  void sum_child_sequences(const TreeColumns::Kind& kind, std::span<const SubtreeTable::Child> children,
                           Values& values) {
    values.by_member.assign(kind.members, 0);
    earlier_.assign(kind.slots, 0);
    slots_.resize(std::max<std::size_t>(slots_.size(), kind.slots), 0);
    PartialTreeStep<Number> step{columns_.block_arities(kind), slots_.data(), earlier_.data(),
                                 values.by_member.data(),      kernel_.decay, 1};
    for (std::size_t i = 0; i < children.size(); ++i) {
      const auto matches = columns_.matches(children[i].edge);
      const Values& child = child_values(i);
      for (const auto match : matches) slots_[match.target] = child[match.child];
      if (!matches.empty()) take_step(step);
      step.skipped_decay = matches.empty() ? step.skipped_decay * step.decay : 1;
    }
    const double least = values.least;
    const double depth_decay = kernel_.depth_decay;
    for (Number& value : values.by_member) value = value * depth_decay + least;
  }

  void count(const TreeColumns::Kind& kind, const Values& values) {
    if (std::exchange(seen_[first_block(kind)], 1) == 0) kinds_.push_back(&kind);
    if (values.by_member.empty()) constants_[first_block(kind)] += values.least;
    Number* sums = sums_.data() + kind.first_member;
    for (std::size_t i = 0; i < values.by_member.size(); ++i) sums[i] += values.by_member[i];
  }

  void release(std::size_t count) {
    for (; count > 0; --count) {
      if (!finished_.back().by_member.empty()) spare_.push_back(std::move(finished_.back().by_member));
      finished_.pop_back();
    }
  }

  const SubtreeTable& table_;
  const TreeColumns& columns_;
  const Kernel& kernel_;
  std::vector<Values> finished_;  ///< nodes whose parent is still to come
  std::vector<Buffer<Number>> spare_;
  Buffer<Number> slots_;
  Buffer<Number> earlier_;
  // The sum of D over the document's nodes, for each kind that it has: by member, plus one constant for all.
  std::vector<const TreeColumns::Kind*> kinds_;
  std::vector<std::uint32_t> seen_;
  std::vector<Number> constants_;
  Buffer<Number> sums_;
};

}  // namespace wortkern
