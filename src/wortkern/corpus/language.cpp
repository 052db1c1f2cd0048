#include "wortkern/corpus/language.hpp"

// clang-format off
#include <cstdio>  // CLD2's header uses FILE without including it
#include <cld2/public/compact_lang_det.h>
// clang-format on
#include <unicode/locid.h>
#include <unicode/uchar.h>

#include <algorithm>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"

namespace wortkern {

std::string guess_language(const Corpus& corpus) {
  constexpr std::size_t kWindows = 200;
  constexpr std::size_t kWindowBytes = 300;
  std::size_t total = 0;
  for (const Document& document : corpus.documents) total += document.text.size();
  const std::size_t stride = std::max(kWindowBytes, total / kWindows);
  std::string bytes;
  std::size_t place = 0;  // since the last window began
  for (const Document& document : corpus.documents) {
    for (std::string_view rest = document.text; !rest.empty();) {
      const bool is_inside = place < kWindowBytes;
      const std::string_view part = rest.substr(0, (is_inside ? kWindowBytes : stride) - place);
      if (is_inside) bytes += part;
      rest.remove_prefix(part.size());
      place = (place + part.size()) % stride;
      if (is_inside && (rest.empty() || place == kWindowBytes)) bytes += ' ';
    }
  }
  // CLD2 wants whole characters, and no controls.
  std::string sample;
  for (const char32_t code_point : to_code_points(bytes)) {
    append_utf8(sample, u_isprint(static_cast<UChar32>(code_point)) != 0 ? code_point : U' ');
  }
  bool reliable = false;
  const CLD2::Language language =
      CLD2::DetectLanguage(sample.c_str(), static_cast<int>(sample.size()), true, &reliable);
  return reliable && language != CLD2::UNKNOWN_LANGUAGE ? CLD2::LanguageCode(language) : "";
}

std::string parse_language(const std::string& text) {
  const std::string key = loose_key(text);
  const std::string code = icu::Locale(key.c_str()).getLanguage();
  for (const char* const* known = icu::Locale::getISOLanguages(); *known != nullptr; ++known) {
    if (code == *known || key == loose_key(language_name(*known))) return *known;
  }
  throw UsageError("'" + text + "' is no language; --lang takes an ISO 639 code such as de or en");
}

std::string language_name(const std::string& code) {
  icu::UnicodeString name;
  std::string utf8;
  return icu::Locale(code.c_str()).getDisplayLanguage(icu::Locale::getEnglish(), name).toUTF8String(utf8);
}

std::string guessed_language_note(const std::string& code) {
  return "The language was guessed: " + language_name(code) + ". --lang names another.";
}

}  // namespace wortkern
