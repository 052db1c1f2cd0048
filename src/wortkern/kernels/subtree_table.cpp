#include "wortkern/kernels/subtree_table.hpp"

namespace wortkern {
namespace {

Symbol intern(SymbolTable& table, std::span<const std::uint32_t> key) {
  return table.intern({reinterpret_cast<const char*>(key.data()), key.size_bytes()}) - 1;
}

class TableBuilder {
 public:
  TableBuilder(SubtreeTable& table, const Kernel& kernel) : table_(table), kernel_(kernel) {}

  void add(std::span<const ForestNode> forest) {
    finished_.clear();
    for (auto node = forest.rbegin(); node != forest.rend(); ++node) {
      if (kernel_.kind == KernelKind::kPartialTree && node->word != 0) {
        add_node({0, node->word, 0}, false);
        add_node({node->label, 0, 1}, true);
      } else {
        add_node(*node, true);
      }
    }
    table_.documents.finish_sequence();
  }

 private:
  void add_node(ForestNode node, bool counted) {
    key_ = {node.label, node.word};
    key_.insert(key_.end(), finished_.rbegin(), finished_.rbegin() + node.arity);
    finished_.resize(finished_.size() - node.arity);
    const Symbol subtree = intern(subtrees_, key_);
    if (subtree == table_.subtrees.size()) describe(node, std::vector(key_.begin() + 2, key_.end()), counted);
    finished_.push_back(subtree);
    table_.documents.symbols.push_back(subtree);
  }

  void describe(ForestNode node, const std::vector<std::uint32_t>& children, bool counted) {
    const auto first_child = static_cast<std::uint32_t>(table_.children.size());
    if (kernel_.kind == KernelKind::kSubtree) {
      double value = kernel_.decay;
      for (const std::uint32_t child : children) value *= table_.least_value[child];
      table_.subtrees.push_back({static_cast<std::uint32_t>(table_.subtrees.size()), first_child, 0, true});
      table_.least_value.push_back(value);
      return;
    }
    const bool partial = kernel_.kind == KernelKind::kPartialTree;
    key_.resize(2);
    for (std::size_t i = 0; !partial && i < children.size(); ++i) key_.push_back(labels_[children[i]]);
    const std::uint32_t kind = intern(kinds_, key_);
    labels_.push_back(node.label);
    table_.least_value.resize(kinds_.size(),
                              partial ? kernel_.depth_decay * kernel_.decay * kernel_.decay : kernel_.decay);
    table_.subtrees.push_back({kind, first_child, node.arity, counted});
    for (std::uint32_t i = 0; i < node.arity; ++i) {
      key_ = {kind, partial ? 0 : i, table_.subtrees[children[i]].kind};
      table_.children.push_back({children[i], intern(edges_, key_)});
    }
    table_.edge_count = edges_.size();
  }

  SubtreeTable& table_;
  const Kernel& kernel_;
  SymbolTable subtrees_;
  SymbolTable kinds_;
  SymbolTable edges_;
  std::vector<Symbol> labels_;
  std::vector<std::uint32_t> finished_;
  std::vector<std::uint32_t> key_;
};

}  // namespace

SubtreeTable::SubtreeTable(const Forests& forests, const Kernel& kernel) {
  TableBuilder builder(*this, kernel);
  for (std::size_t i = 0; i < forests.size(); ++i) builder.add(forests[i]);
}

}  // namespace wortkern
