#include "wortkern/corpus/tree.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace wortkern {

Tree tree_from_parents(std::span<const std::int32_t> parents) {
  constexpr std::int32_t kNone = -1;
  std::vector<std::int32_t> first_child(parents.size() + 1, kNone);  // the roots come first
  std::vector<std::int32_t> next_sibling(parents.size());
  for (auto item = static_cast<std::int32_t>(parents.size()); item-- > 0;) {
    next_sibling[item] = std::exchange(first_child[std::max(parents[item], kRoot) + 1], item);
  }
  Tree tree;
  tree.reserve(parents.size());
  std::int32_t parent = kRoot;
  for (std::int32_t item = first_child[0]; item != kNone || parent != kRoot;) {
    if (item == kNone) {
      item = next_sibling[tree[parent].item];
      parent = tree[parent].parent;
    } else {
      tree.push_back({parent, static_cast<std::uint32_t>(item)});
      parent = static_cast<std::int32_t>(tree.size()) - 1;
      item = first_child[item + 1];
    }
  }
  return tree;
}

Tree dependency_tree(std::span<const Token> tokens) {
  if (std::ranges::all_of(tokens, [](const Token& token) { return token.head == kNoHead; })) return {};
  std::vector<std::int32_t> heads(tokens.size());
  std::ranges::transform(tokens, heads.begin(), &Token::head);
  return tree_from_parents(heads);
}

bool order_phrases(std::vector<Phrase>& nodes) {
  std::vector<std::int32_t> parents(nodes.size());
  std::ranges::transform(nodes, parents.begin(), &Phrase::parent);
  const Tree unordered = tree_from_parents(parents);
  if (unordered.size() < nodes.size()) return false;

  constexpr std::int32_t kNoToken = std::numeric_limits<std::int32_t>::max();
  std::vector<std::int32_t> first_token(nodes.size(), kNoToken);
  for (std::size_t i = unordered.size(); i-- > 0;) {
    const std::uint32_t item = unordered[i].item;
    if (nodes[item].token >= 0) first_token[item] = nodes[item].token;
    if (parents[item] >= 0) first_token[parents[item]] = std::min(first_token[parents[item]], first_token[item]);
  }
  std::vector<std::uint32_t> sorted(nodes.size());
  std::iota(sorted.begin(), sorted.end(), 0);
  std::erase_if(sorted, [&](std::uint32_t item) { return first_token[item] == kNoToken; });
  std::ranges::sort(sorted, {}, [&](std::uint32_t item) { return first_token[item]; });
  std::vector<std::int32_t> place(nodes.size());
  for (std::size_t i = 0; i < sorted.size(); ++i) place[sorted[i]] = static_cast<std::int32_t>(i);
  parents.clear();
  for (const std::uint32_t item : sorted) parents.push_back(nodes[item].parent < 0 ? kRoot : place[nodes[item].parent]);

  std::vector<Phrase> ordered;
  for (const TreeNode node : tree_from_parents(parents)) {
    ordered.emplace_back(nodes[sorted[node.item]]).parent = node.parent;
  }
  nodes = std::move(ordered);
  return true;
}

}  // namespace wortkern
