#include "wortkern/formats/conllu/tree_comment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/corpus/tree.hpp"
#include "wortkern/formats/conllu/fields.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/formats/treebanks/bracket_notation.hpp"

namespace wortkern {
namespace {

/// All trees of the comment as one forest; empty if they are broken.
std::vector<BracketNode> scan_forest(std::string_view text) {
  std::vector<BracketNode> forest;
  try {
    BracketScanner scanner(text, "");
    for (std::vector<BracketNode> nodes; scanner.next(nodes);) {
      const auto before = static_cast<std::int32_t>(forest.size());
      for (const BracketNode& node : nodes) forest.emplace_back(node).parent += node.parent == kRoot ? 0 : before;
    }
  } catch (const InputError&) {
    forest.clear();  // it is only a comment, and the rest of the sentence is good
  }
  return forest;
}

/// The token that a word such as 2=dog stands for; -1 if it is not of that kind.
std::int32_t numbered_token(std::string_view word, std::span<const Token> tokens, const SymbolTable& symbols) {
  if (word.find('=') == std::string_view::npos) return -1;
  const std::size_t place = parse_count(take_until(word, '=')).value_or(tokens.size());
  std::string form;
  if (place < tokens.size()) append_on_one_line(form, symbols[tokens[place].form]);
  return place < tokens.size() && word == to_atom(form) ? static_cast<std::int32_t>(place) : -1;
}

}  // namespace

void append_tree_comment(const Annotation& annotation, const Sentence& sentence, std::string& out) {
  const std::span<const Phrase> phrases = annotation.phrases_of(sentence);
  if (phrases.empty()) return;
  std::size_t in_order = 0;
  for (const Phrase& node : phrases) in_order += std::cmp_equal(node.token, in_order) ? 1 : 0;
  out += fmt::format("# {} = ", kTreeKey);
  std::string brackets =
      phrase_brackets(annotation, annotation.tokens_of(sentence), phrases, in_order < sentence.tokens.size());
  // As a space, a control character would split its word or leave none.
  std::ranges::replace_if(
      brackets, [](unsigned char byte) { return byte < ' '; }, '_');
  append_on_one_line(out, brackets);
  out += '\n';
  if (std::ranges::none_of(phrases, &Phrase::edge)) return;
  out += fmt::format("# {} =", kEdgesKey);
  for (const Phrase& node : phrases) append_on_one_line(out, " " + to_atom(annotation.tags[node.edge]));
  out += '\n';
}

bool read_tree_comment(std::string_view tree, std::string_view edges, std::size_t words, Annotation& annotation) {
  const std::span<const Token> tokens = std::span(annotation.tokens).last(words);
  std::vector<Phrase> phrases;
  std::vector<std::size_t> leaves;
  std::vector<bool> taken(words);
  bool numbered = true;
  for (const BracketNode& node : scan_forest(tree)) {
    Phrase& phrase = phrases.emplace_back(Phrase{.parent = node.parent});
    phrase.category = annotation.intern_tag(label_from_atom(node.label));
    phrase.edge = annotation.intern_tag(label_from_atom(take_until(edges, ' ')));
    if (node.word.empty() || node.label == "-NONE-") continue;
    leaves.push_back(phrases.size() - 1);
    phrase.token = numbered ? numbered_token(node.word, tokens, annotation.symbols) : -1;
    numbered = phrase.token >= 0 && !taken[phrase.token];
    if (numbered) taken[phrase.token] = true;
  }
  if (leaves.empty() || (!numbered && leaves.size() != words)) return false;
  for (std::size_t i = 0; !numbered && i < words; ++i) phrases[leaves[i]].token = static_cast<std::int32_t>(i);
  order_phrases(phrases);
  annotation.phrases.insert(annotation.phrases.end(), phrases.begin(), phrases.end());
  return true;
}

void drop_tree_comments(Annotation& annotation, Sentence& sentence) {
  std::string_view lines = annotation.verbatim_of(sentence);
  if (lines.find(kTreeKey) == std::string_view::npos) return;
  std::string kept;
  while (!lines.empty()) {
    const std::string_view line = take_until(lines, '\n');
    const std::string_view key = line.starts_with('#') ? Comment(line).key : "";
    if (key != kTreeKey && key != kEdgesKey) (kept += line) += '\n';
  }
  annotation.verbatim.replace(sentence.verbatim.begin, kept.size(), kept);
  sentence.verbatim.end = sentence.verbatim.begin + static_cast<std::uint32_t>(kept.size());
}

}  // namespace wortkern
