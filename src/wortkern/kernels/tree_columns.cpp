#include "wortkern/kernels/tree_columns.hpp"

#include <algorithm>
#include <utility>

namespace wortkern {

TreeColumns::TreeColumns(const SubtreeTable& table, bool with_slots)
    : table_(table),
      with_slots_(with_slots),
      kinds_(table.least_value.size()),
      edges_(table.edge_count),
      member_of_subtree_(table.subtrees.size()) {}

void TreeColumns::assign(Range documents) {
  clear();
  list_members(documents);
  index_edges();
}

void TreeColumns::clear() {
  for (const std::uint32_t id : subtrees_) {
    kinds_[table_.subtrees[id].kind] = {};
    for (const auto& child : table_.children_of(table_.subtrees[id])) edges_[child.edge] = {};
  }
  subtrees_.clear();
  first_slots_.clear();
  block_arities_.clear();
  occurrences_.clear();
}

void TreeColumns::list_members(Range documents) {
  std::vector<std::pair<std::uint64_t, std::uint64_t>> nodes;  // kind and falling arity; subtree and column
  for (std::size_t column = 0; column < documents.size(); ++column) {
    for (const std::uint64_t id : table_.documents[documents.begin + column]) {
      nodes.emplace_back(std::uint64_t{table_.subtrees[id].kind} << 32U | ~table_.subtrees[id].arity,
                         id << 32U | column);
    }
  }
  std::ranges::sort(nodes);
  std::uint32_t member = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (i > 0 && nodes[i] == nodes[i - 1]) {
      ++occurrences_.back().count;
      continue;
    }
    const auto id = static_cast<std::uint32_t>(nodes[i].second >> 32U);
    const SubtreeTable::Subtree& subtree = table_.subtrees[id];
    Kind& kind = kinds_[subtree.kind];
    if (subtrees_.empty() || subtrees_.back() != id) {
      member = kind.members == 0 ? 0 : member + 1;
      if (member == 0) {
        kind.first_member = member_count();
        kind.occurrences.begin = occurrences_.size();
      }
      if (member % kLanes == 0) {
        block_arities_.push_back(subtree.arity);
        kind.members += kLanes;
        kind.slots += kLanes * subtree.arity;
      }
      subtrees_.push_back(id);
      first_slots_.push_back(kind.slots - kLanes * block_arities_.back() + member % kLanes);
      member_of_subtree_[id] = member;
    }
    occurrences_.push_back({member, static_cast<std::uint32_t>(nodes[i].second), 1});
    kind.occurrences.end = occurrences_.size();
  }
}

// A counting sort that touches only the edges that occur.
void TreeColumns::index_edges() {
  std::vector<std::uint32_t> present;
  for (const std::uint32_t id : subtrees_) {
    for (const auto& child : table_.children_of(table_.subtrees[id])) {
      if (edges_[child.edge].end++ == 0) present.push_back(child.edge);
    }
  }
  std::uint32_t total = 0;
  for (const std::uint32_t edge : present) {
    const std::uint32_t count = edges_[edge].end;
    edges_[edge] = {total, total};
    total += count;
  }
  matches_.resize(total);
  for (std::size_t i = 0; i < subtrees_.size(); ++i) {
    std::uint32_t slot = first_slots_[i];
    for (const auto& child : table_.children_of(table_.subtrees[subtrees_[i]])) {
      matches_[edges_[child.edge].end++] = {with_slots_ ? slot : member_of_subtree_[subtrees_[i]],
                                            member_of_subtree_[child.subtree]};
      slot += kLanes;
    }
  }
}

}  // namespace wortkern
