#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/draw/tree_drawing.hpp"

namespace wortkern {

enum class TreeKind : std::uint8_t { kDependencies, kArcs, kPhrases };

struct DrawingStyle {
  TreeKind kind = TreeKind::kDependencies;
  Shown shown;
  bool left_to_right = false;
  std::optional<bool> bent;     ///< by default only where the words are in a row
  bool words_in_a_row = false;  ///< of a phrase tree; they always are where branches cross
};

struct NumberedSentence {
  std::size_t number;  ///< in the corpus, from 1
  std::string id;
  const Document* document;
  const Sentence* sentence;
};

std::vector<NumberedSentence> number_sentences(const Corpus& corpus);

bool has_tree(const Annotation& annotation, const Sentence& sentence, TreeKind kind);
Drawing draw_sentence(const Annotation& annotation, const Sentence& sentence, const DrawingStyle& style);

enum class DrawingFormat : std::uint8_t { kText, kSvg, kHtml, kFolder };

/// Each of the `sentences` must have a tree of the style's kind.
void write_drawings(const Corpus& corpus, std::span<const NumberedSentence> sentences, const DrawingStyle& style,
                    DrawingFormat format, const std::filesystem::path& path);

}  // namespace wortkern
