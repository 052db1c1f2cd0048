#include "wortkern/chain/least_tokens.hpp"

#include <string_view>

namespace wortkern {

std::size_t least_tokens(const Corpus& corpus) {
  if (!corpus.annotation.tokens.empty()) return corpus.annotation.tokens.size();
  const auto is_letter = [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; };
  // A token may span a space, as in "z. B." or "10 000", so only those count that stand between letters.
  std::size_t words = 0;
  for (const Document& document : corpus.documents) {
    const std::string_view text = document.text;
    for (std::size_t i = 2; i + 1 < text.size(); ++i)
      words += text[i] == ' ' && is_letter(text[i - 2]) && is_letter(text[i - 1]) && is_letter(text[i + 1]) ? 1 : 0;
  }
  return words;
}

}  // namespace wortkern
