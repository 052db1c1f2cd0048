#include "wortkern/study/patterns/fragments.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace wortkern {
namespace {

/// Wider rules hardly ever recur.
constexpr std::size_t kMostChildren = 6;

std::string as_search_label(const std::string& label) {
  if (label != "_" && label.find_first_of("() \"") == std::string::npos) return label;
  std::string quoted = "\"";
  for (const char byte : label) (quoted += byte == '"' ? "\\" : "") += byte;
  return quoted + '"';
}

}  // namespace

Fragments::Fragments(const Forests& forests) {
  std::vector<Members> children;
  for (std::size_t document = 0; document < forests.size(); ++document) {
    const std::size_t first = nodes_.size();
    add_nodes(forests[document]);
    for (Members& some : children) some.clear();
    children.resize(nodes_.size() - first);
    for (std::uint32_t i = first; i < nodes_.size(); ++i) {
      if (nodes_[i].parent != kRoot) children[nodes_[i].parent - first].push_back(i);
    }
    for (std::uint32_t i = first; i < nodes_.size(); ++i) add_fragments_at(i, children, first);
    symbols_.finish_sequence();
  }
}

void Fragments::add_nodes(std::span<const ForestNode> nodes) {
  std::vector<std::int32_t> parents;  // one for each child that is still to come
  for (const ForestNode& node : nodes) {
    const auto own = static_cast<std::int32_t>(nodes_.size());
    nodes_.push_back({node.label, parents.empty() ? kRoot : parents.back(), node.place, false});
    if (node.word != 0) nodes_.push_back({node.word, own, node.place, true});
    if (!parents.empty()) parents.pop_back();
    parents.insert(parents.end(), node.arity, own);
  }
}

void Fragments::add_fragments_at(std::uint32_t root, const std::vector<Members>& children, std::size_t first) {
  const Members& own = children[root - first];
  const bool is_rule = own.size() >= 2 && own.size() <= kMostChildren;
  std::array<std::uint32_t, 1 + 2 * kMostChildren> members{root};
  if (is_rule && own.size() > 2) add_fragment({members.begin(), std::ranges::copy(own, members.begin() + 1).out});
  for (auto child = own.begin(); child != own.end(); ++child) {
    add_fragment(std::array{root, *child});
    if (child + 1 != own.end()) add_fragment(std::array{root, child[0], child[1]});
    const Members& below = children[*child - first];
    for (const std::uint32_t grandchild : below) add_fragment(std::array{root, *child, grandchild});
    if (!is_rule || below.empty() || below.size() > kMostChildren) continue;
    auto* end = std::ranges::copy(below, std::copy(own.begin(), child + 1, members.begin() + 1)).out;
    add_fragment({members.begin(), std::copy(child + 1, own.end(), end)});
  }
}

void Fragments::add_fragment(std::span<const std::uint32_t> members) {
  std::array<std::uint32_t, 1 + 2 * kMostChildren> shape{};
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Node& node = nodes_[members[i]];
    shape[i] = 2 * node.label + (i > 0 && std::cmp_not_equal(node.parent, members[0]) ? 1 : 0);
  }
  symbols_.symbols.push_back(shapes_.intern({reinterpret_cast<const char*>(shape.data()), members.size_bytes()}));
  members_.insert(members_.end(), members.begin(), members.end());
  starts_.push_back(members_.size());
}

LabelledTree Fragments::tree_of(std::size_t item, const LayerEncoder& encoder) const {
  const auto members = nodes_of(item);
  LabelledTree fragment;
  for (std::uint32_t i = 0; i < members.size(); ++i) {
    const Node& node = nodes_[members[i]];
    const auto parent = std::ranges::find(members, static_cast<std::uint32_t>(node.parent)) - members.begin();
    fragment.tree.push_back({i == 0 ? kRoot : static_cast<std::int32_t>(parent), i});
    fragment.labels.push_back(
        {{{node.is_word ? LabelLine::Kind::kToken : LabelLine::Kind::kTag, encoder.spell({&node.label, 1})}}});
  }
  return fragment;
}

std::string in_brackets(const LabelledTree& fragment) {
  std::string text;
  std::vector<std::int32_t> open;
  for (std::int32_t i = 0; i < std::ssize(fragment.tree); ++i) {
    for (; !open.empty() && open.back() != fragment.tree[i].parent; open.pop_back()) text += ')';
    if (i > 0) text += ' ';
    if (i + 1 < std::ssize(fragment.tree) && fragment.tree[i + 1].parent == i) {
      text += '(';
      open.push_back(i);
    }
    text += as_search_label(fragment.labels[i].lines[0].text);
  }
  return text + std::string(open.size(), ')');
}

}  // namespace wortkern
