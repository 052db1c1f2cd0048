#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// An annotation laid over the text of its tokens, without white space. Spans are in bytes of that text.
struct ScoredText {
  struct Word {
    Span token;         ///< for a part of a contraction, that of the whole
    Span own;           ///< the same, unless the parts spell the contraction out
    std::int64_t head;  ///< counted over the corpus, or kRoot or kNoHead
    bool is_contracted;
  };

  /// With `splits_contractions`, each word is a token.
  ScoredText(const Corpus& scored, bool splits_contractions);

  const Annotation& annotation() const { return corpus->annotation; }

  const Corpus* corpus;
  std::string text;
  std::vector<Span> tokens;
  std::vector<Span> sentences;
  std::vector<Word> words;  ///< one for each of the annotation's tokens
};

/// Throws an InputError that shows where they first differ.
void require_same_text(const ScoredText& gold, const ScoredText& system);

inline constexpr std::int64_t kUnaligned = -3;

/// For each word of `system`, the word of `gold` that it stands for, or kUnaligned.
std::vector<std::int64_t> align_words(const ScoredText& gold, const ScoredText& system);

/// By its tags, or by its form if it has none.
bool is_punctuation(const Annotation& annotation, const Token& token);

}  // namespace wortkern
