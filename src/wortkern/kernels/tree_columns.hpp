#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/base/matrix.hpp"
#include "wortkern/corpus/annotation.hpp"
#include "wortkern/kernels/subtree_table.hpp"

namespace wortkern {

/// The distinct subtrees of some column documents, grouped by kind and indexed by their edges.
/// One object serves many sets of columns in turn, each in time linear in its own size.
class TreeColumns {
 public:
  /// The members of a kind stand in blocks of this many, those with most children first.
  static constexpr std::size_t kLanes = 8;

  struct Kind {
    std::uint32_t first_member = 0;
    std::uint32_t members = 0;  ///< padded to whole blocks; 0 if the columns lack this kind
    std::uint32_t slots = 0;
    Span occurrences;
  };
  /// A member's child. Its target is the member, or for partial-tree a slot: block by block, child by child, lane by
  /// lane.
  struct Match {
    std::uint32_t target;
    std::uint32_t child;  ///< as a member of its own kind
  };
  struct Occurrence {
    std::uint32_t member;
    std::uint32_t column;
    double count;
  };

  TreeColumns(const SubtreeTable& table, bool with_slots);

  void assign(Range documents);

  const Kind& kind(std::uint32_t kind) const { return kinds_[kind]; }
  std::span<const Match> matches(std::uint32_t edge) const {
    return {matches_.data() + edges_[edge].begin, edges_[edge].size()};
  }
  std::span<const Occurrence> occurrences(const Kind& kind) const {
    return {occurrences_.data() + kind.occurrences.begin, kind.occurrences.size()};
  }
  /// The most children of any member of each of the kind's blocks.
  std::span<const std::uint32_t> block_arities(const Kind& kind) const {
    return {block_arities_.data() + kind.first_member / kLanes, kind.members / kLanes};
  }
  std::size_t member_count() const { return block_arities_.size() * kLanes; }

 private:
  void clear();
  void list_members(Range documents);
  void index_edges();

  const SubtreeTable& table_;
  bool with_slots_;
  std::vector<Kind> kinds_;
  std::vector<Span> edges_;
  std::vector<std::uint32_t> member_of_subtree_;
  std::vector<std::uint32_t> subtrees_;     ///< those present, by kind
  std::vector<std::uint32_t> first_slots_;  ///< for each of them
  std::vector<std::uint32_t> block_arities_;
  std::vector<Match> matches_;
  std::vector<Occurrence> occurrences_;
};

}  // namespace wortkern
