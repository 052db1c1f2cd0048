#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/corpus/tree.hpp"

// Trees as (LABEL child child), for files of trees and for the cells of the feature table.
namespace wortkern {

struct BracketNode {
  std::int32_t parent = kRoot;
  std::string_view label;
  std::string_view word;  ///< only of a preterminal
};

/// Cuts text into trees. Between them, lines that start with one of ; # % * < are comments.
class BracketScanner {
 public:
  BracketScanner(std::string_view text, std::string_view file, std::size_t line = 1)
      : text_(text), file_(file), line_(line) {}

  /// Gives the next tree in pre-order, as it is spelled; false at the end. Throws InputError.
  bool next(std::vector<BracketNode>& nodes);
  /// Where that tree starts.
  std::size_t first_line() const { return first_line_; }

 private:
  bool skip_space();
  bool skip_comments();
  std::string_view atom();
  std::string_view label();

  std::string_view text_;
  std::string_view file_;
  std::size_t line_;
  std::size_t first_line_ = 0;
  std::size_t at_ = 0;
};

/// The preterminals in the order of the sentence. If `numbered` and all words are like 2=word, with each number from 0
/// once, that is their order, and the numbers are taken off.
std::vector<std::size_t> order_words(std::vector<BracketNode>& nodes, bool numbered);

/// Round brackets become -LRB- and -RRB-, white space a no-break space, and nothing "_".
std::string to_atom(std::string_view text);
std::string word_from_atom(std::string_view atom);
/// The same, but the Penn tags -LRB- and -RRB- stay.
std::string label_from_atom(std::string_view atom);

/// `inside(item)` is what stands between a node's bracket and its children.
std::string to_brackets(const Tree& tree, const std::function<std::string(std::uint32_t)>& inside);

/// With `numbered`, words are written as 2=word, which keeps crossing branches.
std::string phrase_brackets(const Annotation& annotation, std::span<const Token> tokens,
                            std::span<const Phrase> phrases, bool numbered);

}  // namespace wortkern
