#include "wortkern/annotate/tokenizer/characters.hpp"
#include "wortkern/annotate/tokenizer/tokenizer.hpp"

namespace wortkern {
namespace {

using tokens::Char;
using tokens::Text;

/// How surely a sentence ends at the white space from `begin` to `end`: from 0, for no sign of it, to 3.
int sureness(const Text& text, std::size_t begin, std::size_t end) {
  constexpr std::size_t kLongerThanAbbreviations = 7;
  const Char next = text.char_at(end);
  const Char mark = text.char_before(begin);
  if (!mark.is_one_of(U".!?。") || next.is_lower()) return 0;
  std::size_t letters = 0;
  std::size_t at = begin - mark.size;
  const Char last = text.char_before(at);
  for (; text.char_before(at).is_lower(); at -= text.char_before(at).size) ++letters;
  if (letters < 2 || !next.is_upper()) return 1;
  // Clipped words end in consonants such as those of "schriftl." and "Bahnhofstr.".
  return letters >= kLongerThanAbbreviations && last.is_one_of(U"aeinosy") ? 3 : 2;
}

}  // namespace

std::size_t Tokenizer::last_safe_cut(std::string_view bytes) {
  const Text text(bytes);
  std::size_t best = 0;
  int best_rank = -1;
  for (std::size_t at = bytes.size(); at > 0;) {
    const std::size_t end = at;
    if (tokens::is_lower(bytes[at - 1]) ||
        (static_cast<unsigned char>(bytes[at - 1]) >= 0x80 && (bytes[at - 1] & 0xC0) == 0xC0)) {
      --at;
      continue;
    }
    while (at > 0 && text.char_before(at).is_space()) at -= text.char_before(at).size;
    if (at == end) {
      // Ideographic text has no spaces to cut at.
      const bool is_stop = text.char_before(at).code == U'。' && !text.char_at(at).is_one_of(U"」』”）");
      if (is_stop && best_rank < 4) best = at, best_rank = 4;
      for (--at; at > 0 && (bytes[at] & 0xC0) == 0x80;) --at;
      continue;
    }
    std::size_t after = at;
    const tokens::Gap gap = skip_gap(text, after);
    // White space at the very end may go on, and what follows it is unknown.
    const bool is_open = end == bytes.size();
    if (gap == tokens::Gap::kParagraph && !is_open) return end;
    const int rank = is_open ? 0 : 1 + 2 * sureness(text, at, end) + (gap == tokens::Gap::kLine ? 1 : 0);
    if (rank > best_rank) best = end, best_rank = rank;
  }
  return best;
}

}  // namespace wortkern
