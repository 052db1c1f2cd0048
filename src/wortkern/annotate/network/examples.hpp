#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/annotate/network/design.hpp"
#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// Treebanks as the network learns from them. A label of -1 is not known, and teaches nothing.
struct Examples {
  struct Word {
    std::uint32_t type;
    std::int16_t tags = -1;  ///< in `tag_sets`
    std::int16_t features = -1;
    std::int16_t head = -1;  ///< within its piece; its own place if it is the root
    std::int16_t relation = -1;
    std::int16_t entity = -1;
    /// The entity comes from a file of entities alone. Such files set the convention; others only help.
    bool sets_convention = false;
  };
  struct Type {
    std::vector<std::uint32_t> rows;  ///< in the vocabulary
    std::uint32_t whole_word_rows = 0;
    std::uint32_t count = 0;
  };

  /// Fills in the design's vocabulary and labels. Throws InputError if there is nothing to learn.
  Examples(std::span<const Corpus> corpora, NetworkDesign& design);

  std::vector<Word> words;
  std::vector<Span> pieces;
  std::vector<Type> types;
  /// The tags that a word may have: several where its file gives only UPOS or only XPOS.
  std::vector<std::vector<std::uint32_t>> tag_sets;
};

}  // namespace wortkern
