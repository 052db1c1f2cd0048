#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/words/word_list.hpp"

// Words with marks between their parts: "Laub+hütte".
namespace wortkern {

/// The number of letters before each cut.
using Cuts = std::vector<std::size_t>;

/// The likeliest mark of a list, or 0 if it has none.
char32_t find_mark(std::span<const WordEntry> entries);

/// Nothing unless the parts of `marked` join up to `word`, case aside.
std::optional<Cuts> cuts_of(std::string_view word, std::string_view marked, char32_t mark);

std::string with_marks(std::string_view word, const Cuts& cuts, char32_t mark);

/// For a list that has only the marked words.
void unmark(std::vector<WordEntry>& entries, char32_t mark);

}  // namespace wortkern
