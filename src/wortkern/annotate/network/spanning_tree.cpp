// Chu, Liu and Edmonds in Tarjan's O(n²) form: follow best incoming arcs, and contract each cycle into one node.
// Arcs from the root are left out until all words are one node, which gives the best tree with a single root.
#include "wortkern/annotate/network/spanning_tree.hpp"

#include <algorithm>
#include <numeric>

namespace wortkern {
namespace {

bool is_tree(const std::vector<std::int32_t>& heads) {
  std::vector<std::int32_t> reached_from(heads.size(), -1);
  int roots = 0;
  for (std::int32_t start = 0; start < std::ssize(heads); ++start) {
    std::int32_t word = start;
    for (; reached_from[word] < 0; word = heads[word]) reached_from[word] = start;
    if (reached_from[word] == start && (heads[word] != word || ++roots > 1)) return false;
  }
  return true;
}

struct Arc {
  float score;
  std::int32_t dependent;
};

class Contraction {
 public:
  Contraction(std::size_t size, View<const float> scores)
      : size_(size), arcs_(2 * size * (size + 1)), nodes_(size), node_of_(size) {
    std::iota(node_of_.begin(), node_of_.end(), 0);
    for (std::size_t word = 0; word < size; ++word) {
      const auto dependent = static_cast<std::int32_t>(word);
      for (std::size_t head = 0; head < size; ++head) arcs_into(word)[head] = {scores[word][head], dependent};
      arcs_into(word)[size] = {scores[word][word], dependent};
    }
  }

  std::vector<std::int32_t> solve() {
    for (std::vector<std::size_t> path{0}; choose_head(path.back());) {
      const std::size_t next = node_of_[nodes_[path.back()].head];
      const auto cycle = std::ranges::find(path, next);
      if (cycle == path.end()) {
        path.push_back(next);
      } else {
        *cycle = contract({cycle, path.end()});
        path.erase(cycle + 1, path.end());
      }
    }
    // An arc into a cycle replaces the cycle's own arc into the same word.
    std::vector<std::int32_t> heads(size_);
    for (std::size_t node = nodes_.size(); node-- > 0;) {
      if (nodes_[node].replaced) continue;
      const std::size_t head = nodes_[node].head;
      const std::int32_t dependent = arcs_into(node)[head].dependent;
      heads[dependent] = head == size_ ? dependent : static_cast<std::int32_t>(head);
      for (std::size_t inner = dependent; inner != node; inner = nodes_[inner].cycle) nodes_[inner].replaced = true;
    }
    return heads;
  }

 private:
  struct Node {
    std::size_t head = 0;
    std::size_t cycle = 0;
    bool replaced = false;
  };

  /// By head; the last is the root.
  Arc* arcs_into(std::size_t node) { return &arcs_[node * (size_ + 1)]; }

  /// False if no word is outside the node, and its head is the root.
  bool choose_head(std::size_t node) {
    const Arc* arcs = arcs_into(node);
    std::size_t best = size_;
    for (std::size_t head = 0; head < size_; ++head) {
      if (node_of_[head] != node && (best == size_ || arcs[head].score > arcs[best].score)) best = head;
    }
    nodes_[node].head = best;
    return best < size_;
  }

  std::size_t contract(const std::vector<std::size_t>& members) {
    const std::size_t cycle = nodes_.size();
    nodes_.emplace_back();
    Arc* merged = arcs_into(cycle);
    for (const std::size_t member : members) {
      nodes_[member].cycle = cycle;
      const Arc* arcs = arcs_into(member);
      const float given_up = arcs[nodes_[member].head].score;
      for (std::size_t head = 0; head <= size_; ++head) {
        const float gain = arcs[head].score - given_up;
        if (member == members.front() || gain > merged[head].score) merged[head] = {gain, arcs[head].dependent};
      }
    }
    for (std::size_t& node : node_of_) node = nodes_[node].cycle == cycle ? cycle : node;
    return cycle;
  }

  std::size_t size_;
  std::vector<Arc> arcs_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> node_of_;
};

}  // namespace

std::vector<std::int32_t> best_tree(std::size_t size, View<const float> scores) {
  std::vector<std::int32_t> heads(size);
  for (std::size_t word = 0; word < size; ++word) heads[word] = static_cast<std::int32_t>(arg_max(scores[word], size));
  return is_tree(heads) ? heads : Contraction(size, scores).solve();
}

}  // namespace wortkern
