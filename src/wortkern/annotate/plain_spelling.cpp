#include "wortkern/annotate/plain_spelling.hpp"

#include <unicode/uscript.h>

#include <algorithm>
#include <array>

#include "wortkern/base/unicode.hpp"

namespace wortkern {
namespace {

constexpr char32_t kFirstLigature = 0xFB00;
constexpr auto kLigatures = std::to_array<std::string_view>({"ff", "fi", "fl", "ffi", "ffl", "st", "st"});
constexpr std::u32string_view kInvisible = U"\u00AD\u200B\u200E\u200F\u2060\uFEFF";
constexpr std::u32string_view kJoiners = U"\u200C\u200D";

/// All of the above start with one of these bytes.
bool may_differ(std::string_view form) {
  return std::ranges::any_of(form, [](unsigned char byte) { return byte == 0xC2 || byte == 0xE2 || byte == 0xEF; });
}

bool is_latin(char32_t letter) {
  UErrorCode status = U_ZERO_ERROR;
  return uscript_getScript(static_cast<UChar32>(letter), &status) == USCRIPT_LATIN;
}

}  // namespace

std::string plain_spelling(std::string_view form) {
  const std::u32string letters = to_code_points(form);
  const bool drops_joiners = std::ranges::any_of(letters, is_latin);
  std::string plain;
  for (const char32_t letter : letters) {
    if (kInvisible.find(letter) != std::u32string_view::npos) continue;
    if (drops_joiners && kJoiners.find(letter) != std::u32string_view::npos) continue;
    if (letter >= kFirstLigature && letter - kFirstLigature < kLigatures.size()) {
      plain += kLigatures.at(letter - kFirstLigature);
    } else {
      append_utf8(plain, letter);
    }
  }
  return plain.empty() ? std::string(form) : plain;
}

PlainForms::PlainForms(Annotation& annotation) : annotation_(annotation) {
  constexpr Symbol kUnseen = ~Symbol{0};
  std::vector<Symbol> plain(annotation.symbols.size(), kUnseen);
  for (std::size_t i = 0; i < annotation.tokens.size(); ++i) {
    Symbol& form = annotation.tokens[i].form;
    if (plain[form] == kUnseen) {
      const std::string_view written = annotation.symbols[form];
      plain[form] = may_differ(written) ? annotation.symbols.intern(plain_spelling(written)) : form;
    }
    if (plain[form] != form) written_.emplace_back(i, std::exchange(form, plain[form]));
  }
}

PlainForms::~PlainForms() {
  for (const auto& [token, form] : written_) annotation_.tokens[token].form = form;
}

}  // namespace wortkern
