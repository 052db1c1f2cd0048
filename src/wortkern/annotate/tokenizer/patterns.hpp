#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "wortkern/annotate/tokenizer/characters.hpp"
#include "wortkern/annotate/tokenizer/lexicon.hpp"

// Tokens that look the same in every language. Each function returns where the one that starts at `at` ends, or 0.
// Each looks only a bounded way past what it takes, which keeps scanning linear.
namespace wortkern::tokens {

/// A URL, an e-mail address, or a host or file name.
std::size_t address_end(const Text& text, std::size_t at, const Lexicon& lexicon);

/// An XML tag or character reference.
std::size_t markup_end(const Text& text, std::size_t at);

/// "#topic" or "@name".
std::size_t handle_end(const Text& text, std::size_t at);

/// "->" or "<==".
std::size_t arrow_end(const Text& text, std::size_t at);

/// One emoji, with its modifiers and all that is joined to it.
std::size_t emoji_end(const Text& text, std::size_t at);

std::size_t emoticon_end(const Text& text, std::size_t at);

/// The longest of the sorted `emoticons`, with repeats of its last character.
std::size_t listed_emoticon_end(const Text& text, std::size_t at, std::span<const std::string> emoticons);

}  // namespace wortkern::tokens
