#include "wortkern/formats/treebanks/bracket_notation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "wortkern/base/ascii.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/formats/table.hpp"
#include "wortkern/formats/treebanks/builder.hpp"

namespace wortkern {
namespace {

constexpr std::string_view kNoBreakSpace = "\u00A0";

}  // namespace

bool BracketScanner::skip_space() {
  for (; at_ < text_.size() && is_ascii_space(text_[at_]); ++at_) line_ += text_[at_] == '\n' ? 1 : 0;
  return at_ < text_.size();
}

bool BracketScanner::skip_comments() {
  while (skip_space() && std::string_view(";#%*<").find(text_[at_]) != std::string_view::npos) {
    at_ = std::min(text_.size(), text_.find('\n', at_));
  }
  return at_ < text_.size();
}

std::string_view BracketScanner::atom() {
  const std::size_t start = at_;
  while (at_ < text_.size() && !is_ascii_space(text_[at_]) && text_[at_] != '(' && text_[at_] != ')') ++at_;
  return text_.substr(start, at_ - start);
}

std::string_view BracketScanner::label() {
  skip_space();
  if (!text_.substr(at_).starts_with("$( ")) return atom();
  at_ += 2;
  return "$(";  // a tag of STTS
}

bool BracketScanner::next(std::vector<BracketNode>& nodes) {
  nodes.clear();
  if (!skip_comments()) return false;
  if (text_[at_] == ')') throw InputError(file_, line_, "this ')' closes nothing; remove it, or add the missing '('");
  if (text_[at_] != '(') {
    throw InputError(
        file_, line_,
        fmt::format("{} stands outside a tree; a tree looks like (NP (DT a) (NN tree))", in_quotes(atom())));
  }
  first_line_ = line_;
  std::int32_t open = kRoot;
  while (skip_space()) {
    const bool is_bare = open + 1 == std::ssize(nodes) && open != kRoot;
    const std::string_view rest = text_.substr(at_);
    if (is_bare && (rest.starts_with("()") || (rest.starts_with("))") && text_[at_ - 1] == ' '))) {
      nodes[open].word = rest.substr(0, 1);  // a bracket that was not escaped
      at_ += 2;
    } else if (rest[0] == '(') {
      const bool starts_line = at_ > 0 && text_[at_ - 1] == '\n';
      ++at_;
      nodes.push_back({open, label()});
      const bool starts_tree = starts_line && (nodes.back().label.empty() || is_root_category(nodes.back().label));
      if (starts_tree && open != kRoot && !is_bare) break;
      open = static_cast<std::int32_t>(nodes.size()) - 1;
      continue;
    } else if (rest[0] == ')') {
      ++at_;
    } else {
      const std::string_view word = atom();
      if (!is_bare || !skip_space() || text_[at_] != ')') {
        nodes.push_back({open, {}, word});  // a word without a tag, as in (NP the dog)
        continue;
      }
      nodes[open].word = word;
      ++at_;
    }
    open = nodes[open].parent;
    if (open == kRoot) return true;
  }
  throw InputError(file_, first_line_, "the tree that starts here is not closed; add the missing ')'");
}

std::vector<std::size_t> order_words(std::vector<BracketNode>& nodes, bool numbered) {
  std::vector<std::size_t> written;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (!nodes[i].word.empty()) written.push_back(i);
  }
  if (!numbered) return written;
  std::vector<std::size_t> ordered(written.size(), nodes.size());
  for (const std::size_t node : written) {
    const std::string_view word = nodes[node].word;
    const std::size_t sign = word.find('=');
    const auto place = sign < word.size() - 1 ? parse_count(word.substr(0, sign)) : std::nullopt;
    if (!place || *place >= ordered.size() || ordered[*place] != nodes.size()) return written;
    ordered[*place] = node;
  }
  for (const std::size_t node : written) nodes[node].word.remove_prefix(nodes[node].word.find('=') + 1);
  return ordered;
}

std::string to_atom(std::string_view text) {
  std::string atom;
  for (const char byte : text) {
    if (byte == '(' || byte == ')') {
      atom += byte == '(' ? "-LRB-" : "-RRB-";
    } else {
      atom += is_ascii_space(byte) ? kNoBreakSpace : std::string_view(&byte, 1);
    }
  }
  return atom.empty() ? "_" : atom;
}

std::string word_from_atom(std::string_view atom) {
  using Escape = std::pair<std::string_view, char>;
  static constexpr auto kEscapes = std::to_array<Escape>({{"-LRB-", '('},
                                                          {"-RRB-", ')'},
                                                          {"-LSB-", '['},
                                                          {"-RSB-", ']'},
                                                          {"-LCB-", '{'},
                                                          {"-RCB-", '}'},
                                                          {kNoBreakSpace, ' '}});
  std::string word;
  while (!atom.empty()) {
    const auto* escape = std::ranges::find_if(kEscapes, [&](const Escape& e) { return atom.starts_with(e.first); });
    word += escape == kEscapes.end() ? atom[0] : escape->second;
    atom.remove_prefix(escape == kEscapes.end() ? 1 : escape->first.size());
  }
  return word;
}

std::string label_from_atom(std::string_view atom) {
  if (atom == "_") return {};
  return atom.starts_with('-') ? std::string(atom) : word_from_atom(atom);
}

std::string to_brackets(const Tree& tree, const std::function<std::string(std::uint32_t)>& inside) {
  std::string text;
  for (std::size_t i = 0; i < tree.size(); ++i) {
    text += i == 0 ? "(" : " (";
    text += inside(tree[i].item);
    const std::int32_t next_parent = i + 1 < tree.size() ? tree[i + 1].parent : kRoot;
    for (auto open = static_cast<std::int32_t>(i); open != next_parent; open = tree[open].parent) text += ')';
  }
  return text;
}

std::string phrase_brackets(const Annotation& annotation, std::span<const Token> tokens,
                            std::span<const Phrase> phrases, bool numbered) {
  Tree tree;
  for (std::uint32_t i = 0; i < phrases.size(); ++i) tree.push_back({phrases[i].parent, i});
  return to_brackets(tree, [&](std::uint32_t item) {
    const Phrase& node = phrases[item];
    std::string text = to_atom(annotation.tags[node.category]);
    if (node.token < 0) return text;
    text += numbered ? fmt::format(" {}=", node.token) : " ";
    return text + to_atom(annotation.symbols[tokens[node.token].form]);
  });
}

}  // namespace wortkern
