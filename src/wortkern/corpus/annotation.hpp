#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/corpus/symbols.hpp"

// The annotation of a corpus, as interned symbols in flat arrays. The symbol or tag 0 always means "none".
namespace wortkern {

/// A symbol of a closed class, from `Annotation::tags`.
using Tag = std::uint16_t;

/// Consecutive items of one of the arrays.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  std::size_t size() const { return end - begin; }
  bool empty() const { return begin == end; }
};

inline constexpr std::int32_t kRoot = -1;
inline constexpr std::int32_t kNoHead = -2;
inline constexpr std::uint32_t kNoOffset = 0xFFFFFFFF;

/// A syntactic word.
struct Token {
  Symbol form = 0;
  Symbol lemma = 0;
  Symbol features = 0;               ///< as in CoNLL-U: "Case=Dat|Number=Sing"
  Symbol misc = 0;                   ///< CoNLL-U's MISC
  std::int32_t head = kNoHead;       ///< counted from 0 within the sentence, or kRoot
  std::uint32_t offset = kNoOffset;  ///< in bytes, into its document's text
  Tag upos = 0;
  Tag xpos = 0;
  Tag relation = 0;
  Tag entity = 0;  ///< "B-PER", "I-PER" or "O"
};

/// A node of a phrase tree. A sentence's nodes are in pre-order, with children ordered by their first token; branches
/// may cross. A preterminal has a token and no children; its category is the token's tag.
struct Phrase {
  std::int32_t parent = kRoot;  ///< counted from 0 within the sentence's nodes
  std::int32_t token = -1;      ///< counted from 0 within the sentence; -1 unless it is a preterminal
  Tag category = 0;
  Tag edge = 0;  ///< its function in its parent, as in TIGER
};

/// Several words written as one, such as "zum". Each of them has the offset of the whole.
struct Contraction {
  Span tokens;  ///< within the sentence
  Symbol form = 0;
  Symbol misc = 0;
  Symbol features = 0;
};

struct Sentence {
  Span tokens;
  Span phrases;
  Span contractions;
  Span verbatim;             ///< in `Annotation::verbatim`: its comment lines, then its empty nodes
  Symbol id = 0;             ///< as its file gives it
  Symbol label = 0;          ///< as its comments, or those of its document, give it
  std::uint32_t line = 0;    ///< where it starts in its file, from 1
  bool from_conllu = false;  ///< then its comments and MISC are written back as they are
};

struct Annotation {
  SymbolTable symbols;
  SymbolTable tags;
  std::vector<Token> tokens;
  std::vector<Symbol> more_heads;  ///< CoNLL-U's DEPS, by token; few corpora have any, so it may end early
  std::vector<Phrase> phrases;
  std::vector<Contraction> contractions;
  std::vector<Sentence> sentences;
  std::string verbatim;  ///< lines of CoNLL-U that are kept as text
  std::string tagset;    ///< of `xpos`, such as "stts"; empty if unknown

  /// Throws InputError past 65,535 different tags.
  Tag intern_tag(std::string_view text);

  /// Makes a sentence of the tokens, phrases and contractions that were added since the last one.
  Sentence& finish_sentence();

  /// Gives back spare room, except that of the tokens, which would need a second copy of them for a moment.
  void shrink_to_fit();

  /// For these two, `token` must be an element of `tokens`.
  Symbol more_heads_of(const Token& token) const {
    const auto index = static_cast<std::size_t>(&token - tokens.data());
    return index < more_heads.size() ? more_heads[index] : 0;
  }
  void set_more_heads(const Token& token, Symbol heads);

  std::span<Token> tokens_of(const Sentence& s) { return {tokens.data() + s.tokens.begin, s.tokens.size()}; }
  std::span<const Token> tokens_of(const Sentence& s) const {
    return {tokens.data() + s.tokens.begin, s.tokens.size()};
  }
  std::span<const Phrase> phrases_of(const Sentence& s) const {
    return {phrases.data() + s.phrases.begin, s.phrases.size()};
  }
  std::span<const Contraction> contractions_of(const Sentence& s) const {
    return {contractions.data() + s.contractions.begin, s.contractions.size()};
  }
  std::string_view verbatim_of(const Sentence& s) const {
    return {verbatim.data() + s.verbatim.begin, s.verbatim.size()};
  }
};

}  // namespace wortkern
