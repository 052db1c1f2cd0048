#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "wortkern/corpus/tree.hpp"

namespace wortkern {

/// What a picture shows of each token.
struct Shown {
  bool id = false;
  bool tag = true;
  bool upos = false;
  bool token = true;
  bool lemma = false;
  bool relation = true;               ///< also the functions of phrases
  std::vector<std::uint32_t> marked;  ///< tokens to highlight, in rising order
};

struct LabelLine {
  enum class Kind : std::uint8_t { kCategory, kTag, kToken, kDetail };
  Kind kind;
  std::string text;
};

struct NodeLabel {
  std::vector<LabelLine> lines;
  std::string edge;  ///< on the edge from its parent
  bool marked = false;
};

/// A tree in words, ready to be drawn in any form.
struct LabelledTree {
  Tree tree;                      ///< the item of a node that shows a token is that token
  std::vector<NodeLabel> labels;  ///< one for each node
};

/// Both are empty if the sentence has no such tree.
LabelledTree label_dependencies(const Annotation& annotation, const Sentence& sentence, const Shown& shown);
/// With `words_apart`, a word is a node of its own below its tag.
LabelledTree label_phrases(const Annotation& annotation, const Sentence& sentence, const Shown& shown,
                           bool words_apart);

/// One node a line, for a terminal.
std::string to_text(const LabelledTree& tree);

/// With control characters replaced, so that it stays on its line and cannot steer a terminal.
std::string printable(std::string_view text);

}  // namespace wortkern
