#include <algorithm>
#include <utility>

#include "wortkern/formats/text_file.hpp"
#include "wortkern/formats/treebanks/bracket_notation.hpp"
#include "wortkern/formats/treebanks/builder.hpp"
#include "wortkern/formats/treebanks/treebanks.hpp"

namespace wortkern {
namespace {

/// An unlabelled top bracket is dropped, unless it holds several trees together.
void settle_top(std::vector<BracketNode>& nodes) {
  if (!nodes[0].label.empty()) return;
  if (std::ranges::count(nodes, 0, &BracketNode::parent) != 1) {
    nodes[0].label = "ROOT";
    return;
  }
  nodes.erase(nodes.begin());
  for (BracketNode& node : nodes) --node.parent;
}

/// As in (VVFIN (NN (ART)) ($.)), where the labels are all there is of the tokens.
void add_dependencies(const std::vector<BracketNode>& nodes, TreebankBuilder& builder) {
  for (const BracketNode& node : nodes) {
    builder.add({word_from_atom(node.label), label_from_atom(node.label)});
    builder.tokens().back().head = node.parent;
  }
  builder.end_sentence();
}

}  // namespace

Corpus read_brackets(ByteSource source, const ReadOptions& options) {
  const std::string name = source.name();
  const std::string text = read_text(std::move(source), options.encoding);
  TreebankBuilder builder(name);
  BracketScanner scanner(text, name);
  std::size_t empty_elements = 0;
  std::size_t empty_trees = 0;
  for (std::vector<BracketNode> nodes; scanner.next(nodes);) {
    if (std::ranges::all_of(nodes, [](const BracketNode& node) { return node.label.empty() && node.word.empty(); })) {
      ++empty_trees;  // what parsers write when they fail
      continue;
    }
    builder.name_sentence({}, scanner.first_line());
    settle_top(nodes);
    const std::vector<std::size_t> words = order_words(nodes, true);
    if (words.empty()) {
      add_dependencies(nodes, builder);
      continue;
    }
    std::vector<Phrase> phrases;
    for (const BracketNode& node : nodes) {
      phrases.push_back({.parent = node.parent, .category = builder.tag(label_from_atom(node.label))});
    }
    for (const std::size_t i : words) {
      if (nodes[i].label == "-NONE-") {
        ++empty_elements;
      } else {
        phrases[i].token = builder.add({word_from_atom(nodes[i].word), label_from_atom(nodes[i].label)}).token;
      }
    }
    builder.end_sentence(std::move(phrases));
  }
  builder.note_skipped(empty_elements, "empty element");
  builder.note_skipped(empty_trees, "empty tree");
  return builder.finish("trees such as (NP (DT a) (NN tree))");
}

}  // namespace wortkern
