#include "wortkern/draw/labelled_tree.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "wortkern/base/unicode.hpp"

namespace wortkern {
namespace {

using enum LabelLine::Kind;

void add_line(NodeLabel& label, bool shown, LabelLine::Kind kind, std::string_view text) {
  if (shown && !text.empty()) label.lines.push_back({kind, std::string(text)});
}

void add_details(NodeLabel& label, const Annotation& annotation, const Token& token, std::size_t index,
                 const Shown& shown) {
  add_line(label, shown.upos, kTag, annotation.tags[token.upos]);
  add_line(label, shown.lemma, kDetail, annotation.symbols[token.lemma]);
  add_line(label, shown.id, kDetail, std::to_string(index + 1));
  label.marked = std::ranges::binary_search(shown.marked, index);
  if (label.lines.empty()) label.lines.push_back({kDetail, "_"});
}

}  // namespace

LabelledTree label_dependencies(const Annotation& annotation, const Sentence& sentence, const Shown& shown) {
  const auto tokens = annotation.tokens_of(sentence);
  LabelledTree result{dependency_tree(tokens)};
  for (const TreeNode node : result.tree) {
    const Token& token = tokens[node.item];
    NodeLabel& label = result.labels.emplace_back();
    add_line(label, shown.token, kToken, annotation.symbols[token.form]);
    add_line(label, shown.tag, kTag, annotation.tags[token.xpos != 0 || shown.upos ? token.xpos : token.upos]);
    add_details(label, annotation, token, node.item, shown);
    if (shown.relation) label.edge = annotation.tags[token.relation];
  }
  return result;
}

LabelledTree label_phrases(const Annotation& annotation, const Sentence& sentence, const Shown& shown,
                           bool words_apart) {
  LabelledTree result;
  std::vector<std::int32_t> node_of_phrase;
  for (const Phrase& phrase : annotation.phrases_of(sentence)) {
    const auto item = static_cast<std::uint32_t>(std::max(phrase.token, 0));
    node_of_phrase.push_back(static_cast<std::int32_t>(result.tree.size()));
    result.tree.push_back({phrase.parent == kRoot ? kRoot : node_of_phrase[phrase.parent], item});
    NodeLabel& label = result.labels.emplace_back();
    if (shown.relation) label.edge = annotation.tags[phrase.edge];
    add_line(label, phrase.token < 0 || shown.tag, phrase.token < 0 ? kCategory : kTag,
             annotation.tags[phrase.category]);
    if (phrase.token < 0) continue;
    if (words_apart && !label.lines.empty() && (shown.token || shown.upos || shown.lemma || shown.id)) {
      result.tree.push_back({node_of_phrase.back(), item});
      result.labels.emplace_back();
    }
    const Token& token = annotation.tokens_of(sentence)[item];
    add_line(result.labels.back(), shown.token, kToken, annotation.symbols[token.form]);
    add_details(result.labels.back(), annotation, token, item, shown);
  }
  return result;
}

std::string to_text(const LabelledTree& labelled) {
  // Deeper nodes get their depth as a number, or a chain would take quadratic space.
  constexpr std::size_t kMostIndents = 40;
  const Tree& tree = labelled.tree;
  std::vector<std::size_t> last_child(tree.size());
  for (std::size_t i = 0; i < tree.size(); ++i) {
    if (tree[i].parent != kRoot) last_child[tree[i].parent] = i;
  }
  std::string text;
  std::vector<std::size_t> depths(tree.size());
  std::vector<bool> has_more;  // for each ancestor below the root
  for (std::size_t i = 0; i < tree.size(); ++i) {
    const NodeLabel& label = labelled.labels[i];
    if (const std::int32_t parent = tree[i].parent; parent != kRoot) {
      depths[i] = depths[parent] + 1;
      has_more.resize(depths[parent]);
      for (std::size_t d = 0; d < std::min(has_more.size(), kMostIndents); ++d) text += has_more[d] ? "│  " : "   ";
      if (has_more.size() > kMostIndents) text += fmt::format("[depth {}] ", depths[i]);
      has_more.push_back(last_child[parent] != i);
      text += has_more.back() ? "├─ " : "└─ ";
      if (!label.edge.empty()) text += printable(label.edge) + ": ";
    }
    for (const LabelLine& line : label.lines) (text += &line == label.lines.data() ? "" : " ") += printable(line.text);
    text += '\n';
  }
  return text;
}

std::string printable(std::string_view text) {
  std::string result;
  for (const char32_t c : to_code_points(text)) {
    const bool is_control = c < ' ' || (c >= 0x7F && c < 0xA0);
    append_utf8(result, is_space(c) ? U' ' : (is_control ? U'\uFFFD' : c));
  }
  return result;
}

}  // namespace wortkern
