#include "wortkern/kernels/stemmer.hpp"

#include <libstemmer.h>

#include <new>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"

namespace wortkern {

bool Stemmer::exists_for(const std::string& language) {
  sb_stemmer* stemmer = sb_stemmer_new(language.c_str(), "UTF_8");
  const bool exists = stemmer != nullptr;
  sb_stemmer_delete(stemmer);
  return exists;
}

Stemmer::Stemmer(const std::string& language) : stemmer_(sb_stemmer_new(language.c_str(), "UTF_8"), sb_stemmer_delete) {
  if (stemmer_) return;
  throw UsageError(language.empty() ? "stems need the language, and it could not be guessed; name it, as in --lang de"
                                    : "there is no stemmer for the language '" + language +
                                          "'; use the layer tokens, or name another language, as in --lang de");
}

std::string Stemmer::stem(std::string_view word) {
  const std::string folded = fold_case(word);
  const sb_symbol* stem = sb_stemmer_stem(stemmer_.get(), reinterpret_cast<const sb_symbol*>(folded.data()),
                                          static_cast<int>(folded.size()));
  if (stem == nullptr) throw std::bad_alloc();
  const auto size = static_cast<std::size_t>(sb_stemmer_length(stemmer_.get()));
  return size == 0 ? folded : std::string(reinterpret_cast<const char*>(stem), size);
}

}  // namespace wortkern
