#include "wortkern/base/word_boundaries.hpp"

#include <unicode/brkiter.h>
#include <unicode/utext.h>

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>

#include "wortkern/base/unicode.hpp"

namespace wortkern {

std::vector<std::string_view> split_words(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  thread_local const std::unique_ptr<icu::BreakIterator> boundaries(
      icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
  const icu::LocalUTextPointer source(
      utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
  if (boundaries) boundaries->setText(source.getAlias(), status);
  if (!boundaries || U_FAILURE(status)) throw std::runtime_error("ICU has no rules for word boundaries");

  std::vector<std::string_view> words;
  for (int begin = 0, end = 0; (end = boundaries->next()) != icu::BreakIterator::DONE; begin = end) {
    const std::string_view word = trim(text.substr(begin, end - begin));
    if (!word.empty()) words.push_back(word);
  }
  return words;
}

}  // namespace wortkern
