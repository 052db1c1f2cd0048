#pragma once

#include <functional>
#include <span>

#include "wortkern/annotate/tokenizer/judge.hpp"
#include "wortkern/annotate/tokenizer/piece.hpp"

namespace wortkern::tokens {

/// Answers a doubt about a piece.
using Decide = std::function<bool(const Piece&, const Doubt&)>;

/// Sets `starts_sentence`. Rules settle the clear cases, and `starts_sentence` is asked about the others; with
/// `asks_widely`, also where no punctuation hints at an end.
void find_sentences(std::string_view text, std::span<Piece> pieces, bool asks_widely, const Decide& starts_sentence);

/// Clears `contraction` where the word is not one in its context, as French "des" may be an article.
void confirm_contractions(std::string_view text, std::span<Piece> pieces, const Decide& is_contraction);

}  // namespace wortkern::tokens
