#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "wortkern/corpus/annotation.hpp"

// Ties tokens to the text in which they stand.
namespace wortkern {

/// What the text shows as one piece: a token or a contraction.
struct Surface {
  Span tokens;  ///< in `Annotation::tokens`
  std::string_view form;
  const Contraction* contraction = nullptr;
};

template <class Visit>
void for_each_surface(const Annotation& annotation, const Sentence& sentence, const Visit& visit) {
  std::uint32_t next = sentence.contractions.begin;
  for (std::uint32_t i = sentence.tokens.begin; i < sentence.tokens.end;) {
    Surface surface{{i, i + 1}, annotation.symbols[annotation.tokens[i].form]};
    if (next < sentence.contractions.end && sentence.tokens.begin + annotation.contractions[next].tokens.begin == i) {
      const Contraction& contraction = annotation.contractions[next++];
      surface = {
          {i, sentence.tokens.begin + contraction.tokens.end}, annotation.symbols[contraction.form], &contraction};
    }
    visit(surface);
    i = surface.tokens.end;
  }
}

void set_offset(Annotation& annotation, const Surface& surface, std::size_t offset);

/// Sets offsets by finding the tokens in `text` from `start` on. A token that is spelled otherwise there gets none.
void find_offsets(Annotation& annotation, std::span<const Sentence> sentences, std::string_view text,
                  std::size_t start = 0);

/// Appends the tokens to `text` with spaces between them, and sets their offsets.
void spell_out(Annotation& annotation, const Sentence& sentence, std::string& text);

/// The bytes of `text` that the sentence covers; empty unless all its tokens stand there, in order.
Span extent_of(const Annotation& annotation, const Sentence& sentence, std::string_view text);

/// The token's bytes; empty if it has no offset. A word of a contraction stands for all of it, up to the next space.
Span place_of(const Annotation& annotation, const Token& token, std::string_view text);

/// The smallest span that holds both; an empty one counts for nothing.
Span covering(Span a, Span b);

/// Adds `bytes` to each offset that is set.
void shift_offsets(std::span<Token> tokens, std::int64_t bytes);

}  // namespace wortkern
