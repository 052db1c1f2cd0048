// Tree kernels pair by pair, over node lists sorted by production or label (Moschitti 2006), on two threads.
// Usage: pairwise_trees subset-tree|partial-tree L M TREES MATRIX
// TREES has a tree a line: "label word arity" for each node in pre-order, as numbers, with a word of 0 for none.
// MATRIX gets the normalized matrix as raw doubles.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

namespace {

struct Node {
  int key;  // the production, or the label for partial-tree
  int word;
  int first_child;
  int arity;
};

struct Tree {
  std::vector<Node> nodes;  // sorted by key
  std::vector<int> children;
};

Tree read_tree(const std::string& line, bool by_label, std::map<std::vector<int>, int>& keys) {
  std::vector<std::vector<int>> productions;  // label, word, the children's labels
  std::vector<std::vector<int>> children;
  std::vector<std::pair<int, int>> open;
  std::istringstream numbers(line);
  for (int label = 0, word = 0, arity = 0; numbers >> label >> word >> arity;) {
    const int node = static_cast<int>(children.size());
    if (!open.empty()) {
      children[open.back().first].push_back(node);
      productions[open.back().first].push_back(label);
      if (--open.back().second == 0) open.pop_back();
    }
    productions.push_back({label, word});
    children.emplace_back();
    if (arity > 0) open.emplace_back(node, arity);
  }
  std::vector<std::pair<int, int>> order;
  for (const auto& production : productions) {
    const int key = by_label ? production[0] : keys.try_emplace(production, keys.size()).first->second;
    order.emplace_back(key, order.size());
  }
  std::sort(order.begin(), order.end());
  std::vector<int> place(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) place[order[i].second] = static_cast<int>(i);
  Tree tree;
  for (const auto& [key, node] : order) {
    tree.nodes.push_back(
        {key, productions[node][1], static_cast<int>(tree.children.size()), static_cast<int>(children[node].size())});
    for (const int child : children[node]) tree.children.push_back(place[child]);
  }
  return tree;
}

template <bool kPartial>
class Comparison {
 public:
  Comparison(double lambda, double mu, std::size_t most_nodes)
      : lambda_(lambda), mu_(mu), known_(most_nodes * most_nodes), rows_(2 * most_nodes + 2) {}

  double operator()(const Tree& x, const Tree& y) {
    x_ = &x;
    y_ = &y;
    ++stamp_;
    double sum = 0;
    for (std::size_t a = 0, b = 0; a < x.nodes.size() && b < y.nodes.size();) {
      const int key = x.nodes[a].key;
      if (key == y.nodes[b].key) {
        for (std::size_t c = b; c < y.nodes.size() && y.nodes[c].key == key; ++c) sum += delta(a, c, rows_.data());
      }
      const bool is_behind = key <= y.nodes[b].key;
      a += is_behind ? 1 : 0;
      b += is_behind ? 0 : 1;
    }
    return sum;
  }

 private:
  double delta(std::size_t a, std::size_t b, double* row) {
    const Node& first = x_->nodes[a];
    const Node& second = y_->nodes[b];
    if (first.key != second.key) return 0;
    if (first.arity == 0 || second.arity == 0) {
      return kPartial ? mu_ * lambda_ * lambda_ * (first.word != 0 && first.word == second.word ? 1 + mu_ : 1)
                      : lambda_;
    }
    auto& [stamp, value] = known_[a * y_->nodes.size() + b];
    if (stamp == stamp_) return value;
    stamp = stamp_;
    const int* left = &x_->children[first.first_child];
    const int* right = &y_->children[second.first_child];
    double result = kPartial ? lambda_ * lambda_ : lambda_;
    if (kPartial) std::fill_n(row, second.arity, 0.0);
    for (int i = 0; i < first.arity; ++i) {
      if (!kPartial) result *= 1 + delta(left[i], right[i], row);
      double in_row = 0;
      double diagonal = 0;
      for (int j = 0; kPartial && j < second.arity; ++j) {
        const double ending = delta(left[i], right[j], row + second.arity) * (1 + lambda_ * lambda_ * diagonal);
        result += ending;
        in_row = lambda_ * in_row + ending;
        diagonal = row[j];
        row[j] = lambda_ * diagonal + in_row;
      }
    }
    return value = kPartial ? mu_ * result : result;
  }

  double lambda_;
  double mu_;
  const Tree* x_ = nullptr;
  const Tree* y_ = nullptr;
  long stamp_ = 0;
  std::vector<std::pair<long, double>> known_;
  std::vector<double> rows_;
};

template <bool kPartial>
std::vector<double> gram(const std::vector<Tree>& trees, double lambda, double mu) {
  const std::size_t n = trees.size();
  std::size_t most_nodes = 0;
  for (const Tree& tree : trees) most_nodes = std::max(most_nodes, tree.nodes.size());
  Comparison<kPartial> prototype(lambda, mu, most_nodes);
  std::vector<double> scales;
  for (const Tree& tree : trees) scales.push_back(1 / std::sqrt(prototype(tree, tree)));
  std::vector<double> matrix(n * n);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    constexpr std::size_t kRows = 16;
    Comparison<kPartial> compare = prototype;
    for (std::size_t first = 0; (first = next.fetch_add(kRows)) < n;) {
      for (std::size_t j = 0; j < std::min(n, first + kRows); ++j) {
        for (std::size_t i = std::max(first, j); i < std::min(n, first + kRows); ++i) {
          matrix[i * n + j] = matrix[j * n + i] = compare(trees[i], trees[j]) * scales[i] * scales[j];
        }
      }
    }
  };
  std::thread second(work);
  work();
  second.join();
  return matrix;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 6) return 2;
  const bool partial = std::string(argv[1]) == "partial-tree";
  std::map<std::vector<int>, int> keys;
  std::vector<Tree> trees;
  std::ifstream file(argv[4]);
  for (std::string line; std::getline(file, line);) trees.push_back(read_tree(line, partial, keys));
  const auto matrix = (partial ? gram<true> : gram<false>)(trees, std::stod(argv[2]), std::stod(argv[3]));
  std::ofstream(argv[5], std::ios::binary)
      .write(reinterpret_cast<const char*>(matrix.data()),
             static_cast<std::streamsize>(matrix.size() * sizeof(double)));
}
