// The generalized suffix tree, visited bottom-up without being built: its inner nodes are the intervals of the LCP
// array (Abouelhoda, Kurtz and Ohlebusch 2004). The counts of a node's children lie side by side on a stack, so a
// node's own counts are their merger. The cost is the number of suffixes plus the counts that are asked for.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/base/buffer.hpp"
#include "wortkern/kernels/count_weights.hpp"
#include "wortkern/kernels/substring_index.hpp"

namespace wortkern {

/// Stands for the prefixes of its ranks that are longer than `parent_depth`, up to `depth`: all occur equally often.
struct SuffixNode {
  std::uint32_t first_rank;
  std::uint32_t last_rank;
  std::uint32_t parent_depth;
  std::uint32_t depth;
};

class SuffixTreeWalk {
 public:
  /// Visits the tree over `ranks`, which must begin and end between subtrees of the root, cut off at `depth`.
  SuffixTreeWalk(const SubstringIndex& index, Range ranks, std::size_t depth)
      : index_(index), rank_(ranks.begin), end_(ranks.end), depth_(depth), merger_(index.document_count()) {}

  std::size_t next_rank() const { return rank_; }
  bool done() const { return rank_ == end_; }

  /// Calls `on_leaf(node)` for the next suffix, then `on_node(node)` for each inner node that it completes.
  template <class OnLeaf, class OnNode>
  void step(OnLeaf&& on_leaf, OnNode&& on_node) {
    const std::uint32_t rank = rank_++;
    const std::uint32_t next = std::min(index_.common(rank + 1), depth_);
    on_leaf(SuffixNode{rank, rank, std::max(open_.back().depth, next), index_.length(rank)});

    OpenNode opened{next, rank, static_cast<std::uint32_t>(counts_.size())};
    counts_.push_back({index_.document(rank), 1});
    while (open_.back().depth > next) {
      const OpenNode closed = open_.back();
      open_.pop_back();
      first_count_ = closed.first_count;
      on_node(SuffixNode{closed.first_rank, rank, std::max(open_.back().depth, next), closed.depth});
      opened = {next, closed.first_rank, closed.first_count};
    }
    if (open_.back().depth < next) open_.push_back(opened);
    if (next == 0) counts_.clear();
  }

  /// During `on_node`: how often the node's substrings occur in each document that has them.
  std::span<const DocumentCount> counts() {
    const auto merged = merger_.merge(std::span(counts_).subspan(first_count_));
    counts_.resize(first_count_ + merged.size());
    return merged;
  }

 private:
  struct OpenNode {
    std::uint32_t depth;
    std::uint32_t first_rank;
    std::uint32_t first_count;
  };

  const SubstringIndex& index_;
  std::uint32_t rank_;
  std::uint32_t end_;
  std::uint32_t depth_;
  std::vector<OpenNode> open_{{0, 0, 0}};
  Buffer<DocumentCount> counts_;
  std::size_t first_count_ = 0;
  CountMerger merger_;
};

}  // namespace wortkern
